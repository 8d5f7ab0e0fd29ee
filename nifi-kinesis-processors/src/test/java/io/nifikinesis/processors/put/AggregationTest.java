package io.nifikinesis.processors.put;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.Results;
import io.nifikinesis.payload.Aggregates;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.processors.ConsumeKinesis;
import io.nifikinesis.testkit.Kcl;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.StoredRecord;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class AggregationTest {

    private static PublisherRig aggregating() {
        return PublisherRig.records("JSON").set("Aggregation", "KPL").set("Partition Key Field", "/k");
    }

    /** Splits a shard in the middle of a FlowFile. Returns each key's messages. */
    private static Map<String, List<String>> sendAcrossASplit(PublisherRig rig, LocalStream stream) {
        AtomicBoolean split = new AtomicBoolean();
        String parent = stream.openShardIds().getFirst();
        rig.aws.onCall(call -> {
            if (!stream.records(parent).isEmpty() && !split.getAndSet(true)) {
                stream.split(parent);
            }
        });
        IntFunction<String> message = i -> "{\"k\":%d,\"n\":%d}".formatted(i % 1000, i);
        rig.set("Message Batch Size", "100")
                .set("Max Requests In Flight", "2")
                .send(String.join("\n", PublisherRig.texts(20_000, message)));
        assertThat(stream.shardIds())
                .hasSize(6)
                .allMatch(shard -> !stream.records(shard).isEmpty());
        assertThat(stream.recordCount()).isLessThan(12_000);
        return IntStream.range(0, 20_000)
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> String.valueOf(i % 1000), Collectors.mapping(message::apply, Collectors.toList())));
    }

    @Test
    void consumeKinesisReadsEveryMemberAcrossASplit() {
        try (PublisherRig rig = aggregating()) {
            Map<String, List<String>> sent = sendAcrossASplit(rig, rig.stream(4));
            TestRunner consumer = TestRunners.newTestRunner(ConsumeKinesis.class);
            Runs.connect(consumer, rig.aws);
            consumer.setProperty("Stream Name", "orders");
            consumer.setProperty("Processing Strategy", "LINE_DELIMITED");

            Runs.until(consumer, () -> Results.lines(consumer, "success").size() >= 20_000);
            Runs.stop(consumer);

            assertThat(Results.lines(consumer, "success").stream()
                            .collect(Collectors.groupingBy(line -> line.substring(5, line.indexOf(',')))))
                    .isEqualTo(sent);
        }
    }

    @Test
    @Tag("long")
    void theKclReadsEveryMemberAcrossASplit() {
        try (PublisherRig rig = aggregating()) {
            Map<String, List<String>> sent = sendAcrossASplit(rig, rig.stream(4));
            try (Kcl kcl = Kcl.start(rig.aws, "orders")) {
                Runs.until(
                        rig.runner, Duration.ofMinutes(2), () -> kcl.records().size() >= 20_000);

                assertThat(PublisherRig.byKey(kcl.records())).isEqualTo(sent);
            }
        }
    }

    @ConcurrentTest
    void keylessMessagesShareARecord() throws BadPayloadException {
        try (PublisherRig rig = aggregating()) {
            LocalStream stream = rig.stream(4);

            rig.send("{}\n".repeat(1000));

            StoredRecord record = Iterables.getOnlyElement(stream.records());
            assertThat(Aggregates.unpack(Bytes.of(record.data())))
                    .hasSize(1000)
                    .allMatch(member -> member.partitionKey().equals(record.partitionKey()));
        }
    }

    @ConcurrentTest
    void anAutoStreamGetsNoAggregates() {
        try (PublisherRig rig = aggregating().set("Partition Key Field", "")) {
            LocalStream stream = rig.stream(2);
            stream.setAutoDistribution(true);

            rig.send("{}\n".repeat(100));

            assertThat(PublisherRig.texts(stream)).hasSize(100).containsOnly("{}");
            assertThat(rig.bulletins()).singleElement().asString().contains("AUTO");
        }
    }
}
