package io.nifikinesis.fetch;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import com.fasterxml.jackson.dataformat.cbor.CBORParser;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.StreamRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a page from CBOR or JSON. The SDK's generic unmarshaller can neither wait for the budget nor do without several
 * copies and objects per record.
 */
final class PageParser {

    static final JsonFactory JSON = new JsonFactory();
    static final JsonFactory CBOR = new CBORFactory();

    private PageParser() {}

    /** Spends each record's overhead from the claim; the caller accounts for the bytes themselves. */
    static Page parse(JsonParser parser, Budget.Claim claim) throws IOException, InterruptedException {
        List<StreamRecord> records = null;
        String iterator = null;
        String continuation = null;
        long behind = 0;
        boolean children = false;
        require(parser.nextToken() == JsonToken.START_OBJECT);
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            parser.nextToken();
            switch (field) {
                case "Records" -> records = records(parser, claim);
                case "NextShardIterator" -> iterator = parser.getValueAsString();
                case "ContinuationSequenceNumber" -> continuation = parser.getValueAsString();
                case "MillisBehindLatest" -> behind = parser.getValueAsLong();
                case "ChildShards" -> children = skipChildShards(parser);
                default -> parser.skipChildren();
            }
        }
        if (records == null || parser.currentToken() != JsonToken.END_OBJECT) {
            throw damaged();
        }
        return new Page(records, iterator, continuation, behind, children);
    }

    private static List<StreamRecord> records(JsonParser parser, Budget.Claim claim)
            throws IOException, InterruptedException {
        List<StreamRecord> records = new ArrayList<>();
        require(parser.isExpectedStartArrayToken());
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            claim.spend(Page.RECORD_OVERHEAD);
            records.add(record(parser));
        }
        require(parser.currentToken() == JsonToken.END_ARRAY);
        return records;
    }

    private static StreamRecord record(JsonParser parser) throws IOException {
        byte[] data = null;
        String key = null;
        String sequenceNumber = null;
        long arrival = 0;
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            parser.nextToken();
            switch (field) {
                case "Data" -> data = parser.getBinaryValue();
                case "PartitionKey" -> key = parser.getValueAsString();
                case "SequenceNumber" -> sequenceNumber = parser.getValueAsString();
                case "ApproximateArrivalTimestamp" ->
                    arrival = parser instanceof CBORParser
                            ? parser.getLongValue()
                            : parser.getDecimalValue().movePointRight(3).longValue();
                default -> parser.skipChildren();
            }
        }
        if (data == null || sequenceNumber == null) {
            throw damaged();
        }
        return new StreamRecord(Bytes.of(data), key, sequenceNumber, arrival);
    }

    /** Whether there were any. */
    private static boolean skipChildShards(JsonParser parser) throws IOException {
        boolean any = false;
        if (parser.isExpectedStartArrayToken()) {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                any = true;
                parser.skipChildren();
            }
        }
        return any;
    }

    private static void require(boolean wellFormed) throws IOException {
        if (!wellFormed) {
            throw damaged();
        }
    }

    private static IOException damaged() {
        return new IOException("The reply is not a page of records");
    }
}
