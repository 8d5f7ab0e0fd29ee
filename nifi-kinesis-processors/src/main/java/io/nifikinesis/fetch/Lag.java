package io.nifikinesis.fetch;

import java.time.Duration;

/**
 * How far one shard's commits trail the stream.
 *
 * @param still how long the shard has not moved
 * @param fetched whether records are waiting for NiFi, as opposed to NiFi waiting for Kinesis
 */
record Lag(String shardId, Duration behind, Duration still, boolean fetched) {

    private static final Duration STALL = Duration.ofSeconds(30);

    String explain(String streamArn, Duration threshold) {
        boolean stalled = still.compareTo(STALL) >= 0 || still.compareTo(threshold) >= 0;
        String cause;
        if (!stalled) {
            cause = "If the lag keeps growing, check for back pressure, and add concurrent tasks, nodes or shards.";
        } else if (fetched) {
            cause =
                    "It has not moved for %d s, because its messages cannot be committed. Relieve the back pressure on the outgoing connections, or fix what the other bulletins name."
                            .formatted(still.toSeconds());
        } else {
            cause =
                    "It has not moved for %d s, because its reads fail, hang or wait for room in 'Max Buffered Data'. See the other bulletins, and check for back pressure."
                            .formatted(still.toSeconds());
        }
        return "%s of %s is %d s behind. %s".formatted(shardId, streamArn, behind.toSeconds(), cause);
    }
}
