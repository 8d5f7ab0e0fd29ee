package io.nifikinesis.fetch;

import io.nifikinesis.aws.StreamCalls;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.shards.Lineage;
import io.nifikinesis.shards.StreamIdentity;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.DescribeStreamSummaryResponse;
import software.amazon.awssdk.services.kinesis.model.Shard;
import software.amazon.awssdk.services.kinesis.model.StreamDescriptionSummary;

/**
 * A stream as Kinesis described it at one moment.
 *
 * @param clockMillis Kinesis's clock when {@link System#nanoTime} read {@code clockNanos}
 */
public record StreamView(
        StreamIdentity identity, Lineage lineage, Duration retention, long clockMillis, long clockNanos) {

    /** Names each IAM action before it is used. */
    public static StreamView fetch(KinesisClient kinesis, StreamRef stream, Consumer<String> calling) {
        calling.accept(StreamCalls.DESCRIBE);
        DescribeStreamSummaryResponse reply = StreamCalls.describe(kinesis, stream);
        long nanos = System.nanoTime();
        Instant clock = reply.sdkHttpResponse()
                .firstMatchingHeader("Date")
                .map(date -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from))
                .orElseGet(Instant::now);
        StreamDescriptionSummary summary = reply.streamDescriptionSummary();
        calling.accept(StreamCalls.LIST);
        return new StreamView(
                new StreamIdentity(summary.streamARN(), summary.streamCreationTimestamp()),
                new Lineage(StreamCalls.list(kinesis, stream).stream()
                        .map(StreamView::shard)
                        .toList()),
                Duration.ofHours(summary.retentionPeriodHours()),
                clock.toEpochMilli(),
                nanos);
    }

    private static Lineage.Shard shard(Shard shard) {
        return new Lineage.Shard(
                shard.shardId(),
                Stream.of(shard.parentShardId(), shard.adjacentParentShardId())
                        .filter(Objects::nonNull)
                        .collect(Collectors.toSet()),
                shard.sequenceNumberRange().endingSequenceNumber() != null);
    }

    /** Kinesis's clock at a reading of the monotonic clock: up to a second early, and never late. */
    long millisAt(long nanos) {
        return clockMillis + Math.floorDiv(nanos - clockNanos, 1_000_000);
    }

    long nowMillis() {
        return millisAt(System.nanoTime());
    }
}
