package io.nifikinesis.deadletter;

import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON record, and the kinesisMetadata that a consumer may have added to it. */
record FailedRecord(
        Bytes json, @Nullable JsonMember metadata, @Nullable Origin origin) {

    private static final String METADATA = "kinesisMetadata";

    /** Takes a checked value without white space. */
    static FailedRecord of(Bytes json) {
        // A consumer appends its own, so an earlier one is part of the message.
        for (JsonMember member : JsonMember.of(json).reversed()) {
            if (member.name().equals(METADATA) && Json.isObject(member.value())) {
                return new FailedRecord(json, member, origin(member));
            }
        }
        return new FailedRecord(json, null, null);
    }

    /** Every other token stays as it is. */
    Bytes withoutMetadata() {
        if (metadata == null) {
            return json;
        }
        int from = metadata.start();
        int to = metadata.value().end();
        if (json.array()[from - 1] == ',') {
            from--;
        } else if (json.array()[to] == ',') {
            to++;
        }
        return Bytes.of(ByteBuffer.allocate(json.length() - (to - from))
                .put(json.array(), json.offset(), from - json.offset())
                .put(json.array(), to, json.end() - to)
                .array());
    }

    private static Origin origin(JsonMember metadata) {
        Map<String, @Nullable String> fields = new HashMap<>();
        for (JsonMember field : JsonMember.of(metadata.value())) {
            fields.put(field.name(), field.text());
        }
        return Origin.parse(
                fields.get("stream"),
                fields.get("shardId"),
                fields.get("partitionKey"),
                fields.get("sequenceNumber"),
                fields.get("subSequenceNumber"),
                fields.get("approximateArrival"));
    }
}
