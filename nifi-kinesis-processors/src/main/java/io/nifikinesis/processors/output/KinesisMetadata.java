package io.nifikinesis.processors.output;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.base.Strings;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** The kinesisMetadata field, as JSON and as a NiFi record. */
final class KinesisMetadata {

    static final String FIELD = "kinesisMetadata";
    static final String VALUE_FIELD = "value";

    private static final int SUB_SEQUENCE_DIGITS = 20;

    private static final RecordSchema SCHEMA = new SimpleRecordSchema(List.of(
            new RecordField("stream", RecordFieldType.STRING.getDataType()),
            new RecordField("shardId", RecordFieldType.STRING.getDataType()),
            new RecordField("sequenceNumber", RecordFieldType.STRING.getDataType()),
            new RecordField("subSequenceNumber", RecordFieldType.LONG.getDataType()),
            new RecordField("shardedSequenceNumber", RecordFieldType.STRING.getDataType()),
            new RecordField("partitionKey", RecordFieldType.STRING.getDataType()),
            new RecordField("approximateArrival", RecordFieldType.TIMESTAMP.getDataType())));

    private static final RecordField RECORD_FIELD =
            new RecordField(FIELD, RecordFieldType.RECORD.getRecordDataType(SCHEMA));

    private KinesisMetadata() {}

    /**
     * The field's name and value. The arrival time is in epoch milliseconds, as JsonRecordSetWriter writes it. Of the
     * strings, Kinesis lets only the key hold characters that need escaping.
     */
    static Bytes jsonField(BatchOrigin origin, Message message) {
        String key = message.partitionKey();
        return Bytes.utf8("\"" + FIELD + "\":{\"stream\":\"" + origin.streamName()
                + "\",\"shardId\":\"" + origin.shardId()
                + "\",\"sequenceNumber\":\"" + message.sequenceNumber()
                + "\",\"subSequenceNumber\":" + message.subSequenceNumber()
                + ",\"shardedSequenceNumber\":\"" + shardedSequenceNumber(message)
                + "\",\"partitionKey\":" + (key == null ? "null" : quoted(key))
                + ",\"approximateArrival\":" + message.arrivalMillis() + "}");
    }

    static RecordSchema addTo(RecordSchema value, OutputStrategy strategy) {
        return switch (strategy) {
            case USE_VALUE -> value;
            case USE_WRAPPER ->
                new SimpleRecordSchema(List.of(
                        RECORD_FIELD, new RecordField(VALUE_FIELD, RecordFieldType.RECORD.getRecordDataType(value))));
            case INJECT_METADATA ->
                new SimpleRecordSchema(Stream.concat(value.getFields().stream(), Stream.of(RECORD_FIELD))
                        .toList());
        };
    }

    /** The schema is the one that {@link #addTo(RecordSchema, OutputStrategy)} gave for the value's. */
    static Record addTo(
            Record value, OutputStrategy strategy, RecordSchema schema, BatchOrigin origin, Message message) {
        if (strategy == OutputStrategy.USE_VALUE) {
            return value;
        }
        Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
        metadata.put("stream", origin.streamName());
        metadata.put("shardId", origin.shardId());
        metadata.put("sequenceNumber", message.sequenceNumber());
        metadata.put("subSequenceNumber", message.subSequenceNumber());
        metadata.put("shardedSequenceNumber", shardedSequenceNumber(message));
        metadata.put("partitionKey", message.partitionKey());
        metadata.put("approximateArrival", message.arrivalMillis());
        Map<String, Object> fields = new LinkedHashMap<>(
                strategy == OutputStrategy.USE_WRAPPER ? Map.of(VALUE_FIELD, value) : value.toMap());
        fields.put(FIELD, new MapRecord(SCHEMA, metadata));
        return new MapRecord(schema, fields);
    }

    static BadPayloadException alreadyPresent() {
        return new BadPayloadException(
                "The record has a field " + FIELD + " that INJECT_METADATA would overwrite; USE_WRAPPER keeps both");
    }

    private static String shardedSequenceNumber(Message message) {
        return message.sequenceNumber()
                + Strings.padStart(Long.toString(message.subSequenceNumber()), SUB_SEQUENCE_DIGITS, '0');
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
