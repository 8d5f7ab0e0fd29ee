package io.nifikinesis.processors.put;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.StoredRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pacing on the real clock, against the local service's quotas. PacingTest has the same on a simulated one. */
@Tag("long")
@Execution(ExecutionMode.CONCURRENT)
class QuotaTest {

    private static void run(PublisherRig rig) {
        rig.aws.setQuotas(true);
        rig.aws.setLatency(Duration.ofMillis(20));
        Runs.until(rig.runner, Duration.ofMinutes(2), rig.runner::isQueueEmpty);
    }

    /** Records a second, without the first two seconds, in which the shard spends its burst. */
    private static double steadyRate(List<StoredRecord> records) {
        Instant from = records.getFirst().arrival().plusSeconds(2);
        long count = records.stream()
                .filter(record -> record.arrival().isAfter(from))
                .count();
        return count
                * 1000.0
                / Duration.between(from, records.getLast().arrival()).toMillis();
    }

    @ParameterizedTest
    @CsvSource({"lines, 100, 4", "keyed, 100, 4", "lines, 10000, 2", "flowFiles, 100, 2"})
    void aBacklogKeepsEachShardAtItsQuota(String kind, int size, int shards) {
        try (PublisherRig rig = kind.equals("flowFiles") ? PublisherRig.flowFiles() : PublisherRig.records("JSON")) {
            LocalStream stream = rig.stream(shards);
            double quota = Math.min(1000, 1024.0 * 1024 / (size + 16));
            List<String> messages = PublisherRig.texts(
                    (int) (quota * shards * 15),
                    i -> "{\"k\":\"%04d\",\"x\":\"%s\"}".formatted(i % 2000, "x".repeat(size - 19)));
            if (kind.equals("flowFiles")) {
                messages.forEach(message -> rig.enqueue(message.substring(6, 10), message));
            } else {
                rig.set("Partition Key Field", kind.equals("keyed") ? "/k" : "/none")
                        .runner
                        .enqueue(String.join("\n", messages));
            }

            run(rig);

            List<Double> shares = stream.shardIds().stream()
                    .map(shard -> steadyRate(stream.records(shard)) / quota)
                    .toList();
            double rejected =
                    (double) rig.aws.rejectedEntries() / (rig.aws.rejectedEntries() + rig.aws.acceptedEntries());
            System.out.printf("%s of %d bytes: shares of the quota %s, rejected %.4f%n", kind, size, shares, rejected);
            assertThat(stream.recordCount()).isEqualTo(messages.size());
            assertThat(shares).allMatch(share -> share >= 0.9);
            assertThat(rejected).isLessThan(0.05);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1000})
    void withAggregationOneShardTakesEightThousandMessagesASecond(int keys) {
        try (PublisherRig rig =
                PublisherRig.records("JSON").set("Aggregation", "KPL").set("Partition Key Field", "/k")) {
            LocalStream stream = rig.stream(1);
            rig.runner.enqueue(String.join(
                    "\n",
                    PublisherRig.texts(
                            150_000, i -> "{\"k\":\"%04d\",\"x\":\"%s\"}".formatted(i % keys, "x".repeat(81)))));

            run(rig);

            List<StoredRecord> records = stream.records();
            double rate = 150_000_000.0
                    / Duration.between(
                                    records.getFirst().arrival(),
                                    records.getLast().arrival())
                            .plusSeconds(1)
                            .toMillis();
            System.out.printf("%d key(s): %.0f messages a second, with one second added for the burst%n", keys, rate);
            rig.only("success").assertAttributeEquals("record.count", "150000");
            assertThat(rate).isGreaterThan(8000);
        }
    }
}
