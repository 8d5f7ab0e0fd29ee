package io.nifikinesis.publish;

import io.nifikinesis.aws.AwsFailure;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a stream.
 *
 * @param hasArn whether an ARN is, or for all that is known may be, this stream's
 * @param packable false if a reader might drop packed records
 * @param shards empty if they are unknown, or if keys do not choose them
 * @param undescribed why the other facts are only defaults
 */
public record StreamFacts(
        int maxRecordBytes,
        Predicate<String> hasArn,
        boolean packable,
        ShardMap shards,
        @Nullable AwsFailure undescribed) {

    /** Whether asking again soon may tell more. A denial is an answer: the defaults then hold. */
    boolean isProvisional() {
        return undescribed != null && undescribed.kind() != AwsFailure.Kind.DENIED;
    }
}
