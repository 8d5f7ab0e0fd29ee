package io.nifikinesis.fetch;

import io.nifikinesis.aws.AwsSettings;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.shards.Start;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What to read, and how.
 *
 * @param consumer the fan-out consumer's name or ARN; null to poll
 */
public record ReadSettings(
        AwsSettings aws,
        StreamRef stream,
        @Nullable String consumer,
        Start start,
        @Nullable Instant end,
        int recordsPerRequest,
        BatchLimits batch,
        long bufferBytes,
        Duration lagThreshold) {

    long endMillis() {
        return end == null ? Long.MAX_VALUE : end.toEpochMilli();
    }
}
