package io.nifikinesis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** One entry of a put, as it was sent. Firehose entries have no keys. */
public record PutEntry(
        @Nullable String partitionKey, @Nullable String explicitHashKey, byte[] data) {

    public String text() {
        return new String(data, UTF_8);
    }

    /** The bytes that count toward limits and quotas. */
    public int size() {
        return data.length + (partitionKey == null ? 0 : partitionKey.getBytes(UTF_8).length);
    }
}
