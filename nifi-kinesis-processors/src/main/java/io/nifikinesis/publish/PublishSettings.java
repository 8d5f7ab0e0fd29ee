package io.nifikinesis.publish;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The user's choices.
 *
 * @param maxCallBytes exceeded only by a call that holds one larger entry
 * @param retryTimeout counted for each entry from its first rejection
 * @param maxRecordBytes null for the stream's own limit
 */
public record PublishSettings(
        int maxCallEntries,
        long maxCallBytes,
        int maxCallsInFlight,
        Duration retryTimeout,
        boolean ordered,
        Packing packing,
        @Nullable Integer maxRecordBytes) {}
