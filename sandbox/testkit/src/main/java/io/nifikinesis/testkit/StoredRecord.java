package io.nifikinesis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A record in a shard. Only an AUTO stream has records without a key. */
public record StoredRecord(
        String shardId, String sequenceNumber, @Nullable String partitionKey, byte[] data, Instant arrival) {

    public String text() {
        return new String(data, UTF_8);
    }
}
