package io.nifikinesis.testkit;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A run of one shard's records, as GetRecords and subscriptions send it.
 *
 * @param end present when nothing will ever follow
 */
record Page(Shard shard, int first, List<Shard.Slot> slots, int bytes, long millisBehind, Shard.@Nullable End end) {
    private static final SerializableString SEQUENCE_NUMBER = new SerializedString("SequenceNumber");
    private static final SerializableString ARRIVAL = new SerializedString("ApproximateArrivalTimestamp");
    private static final SerializableString DATA = new SerializedString("Data");
    private static final SerializableString PARTITION_KEY = new SerializedString("PartitionKey");
    private static final int RECORD_OVERHEAD = 170;

    int next() {
        return first + slots.size();
    }

    List<StoredRecord> records() {
        return IntStream.range(0, slots.size())
                .mapToObj(i -> new StoredRecord(
                        shard.id,
                        shard.numbers.of(first + i + 1L, 0),
                        slots.get(i).key(),
                        slots.get(i).data(),
                        Instant.ofEpochMilli(slots.get(i).arrival())))
                .toList();
    }

    /** The reply, which names the way to go on, or at the shard's end its children. */
    Reply reply(String resumeMember, String resumeValue) {
        Reply rest = end == null
                ? Reply.of(resumeMember, resumeValue)
                : Reply.of(
                        "ChildShards",
                        end.children().stream().map(Shard::describeAsChild).toList());
        return new Reply() {
            @Override
            public void writeFields(JsonGenerator out) throws IOException {
                writeRecords(out);
                out.writeNumberField("MillisBehindLatest", millisBehind);
                rest.writeFields(out);
            }

            @Override
            public int expectedSize(Encoding encoding) {
                return 1024 + slots.size() * RECORD_OVERHEAD + (encoding == Encoding.CBOR ? bytes : bytes / 3 * 4);
            }
        };
    }

    private void writeRecords(JsonGenerator out) throws IOException {
        out.writeArrayFieldStart("Records");
        long count = first;
        for (Shard.Slot slot : slots) {
            out.writeStartObject();
            byte[] number = shard.numbers.digits(++count, 0);
            out.writeFieldName(SEQUENCE_NUMBER);
            out.writeRawUTF8String(number, 0, number.length);
            out.writeFieldName(ARRIVAL);
            Encoding.writeMillis(out, slot.arrival());
            out.writeFieldName(DATA);
            out.writeBinary(slot.data());
            if (slot.key() != null) {
                out.writeFieldName(PARTITION_KEY);
                out.writeString(slot.key());
            }
            out.writeEndObject();
        }
        out.writeEndArray();
    }
}
