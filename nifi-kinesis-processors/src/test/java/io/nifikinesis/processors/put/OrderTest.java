package io.nifikinesis.processors.put;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

class OrderTest {

    @ConcurrentTest
    void aKeyWaitsForItsThrottledMessageWhileOtherKeysShareCalls() {
        try (PublisherRig rig = PublisherRig.flowFiles()) {
            LocalStream stream = rig.stream(1);
            rig.aws.inject(
                    Fault.rejectEntries(entry -> entry.text().equals("2")).times(1));
            List.of("1", "2", "3").forEach(text -> rig.enqueue("K", text));
            PublisherRig.texts(50, i -> "other" + i).forEach(text -> rig.enqueue(text, text));

            rig.run();

            assertThat(PublisherRig.byKey(stream.records()).get("K")).containsExactly("1", "2", "3");
            assertThat(rig.aws.rejectedEntries()).isEqualTo(1);
            assertThat(rig.aws.calls(Operation.PUT_RECORDS)).isEqualTo(4);
        }
    }

    @ConcurrentTest
    void orderHoldsAcrossTasksTriggersAndASplit() {
        try (PublisherRig rig = PublisherRig.flowFiles()) {
            LocalStream stream = rig.stream(2);
            rig.runner.setThreadCount(4);
            rig.aws.inject(Fault.rejectEntries(0.2, 7).with(AwsError.INTERNAL_FAILURE));
            AtomicInteger calls = new AtomicInteger();
            rig.aws.onCall(call -> {
                if (calls.incrementAndGet() == 10) {
                    stream.split(stream.openShardIds().getFirst());
                }
            });
            IntStream.range(0, 4000).forEach(i -> rig.enqueue("key" + i % 200, String.valueOf(i)));

            rig.run();

            assertThat(stream.shardIds()).hasSize(4);
            assertThat(PublisherRig.byKey(stream.records()))
                    .hasSize(200)
                    .allSatisfy((key, texts) -> assertThat(texts)
                            .map(Integer::valueOf)
                            .hasSize(20)
                            .isSorted()
                            .doesNotHaveDuplicates());
        }
    }

    @ConcurrentTest
    void aHotKeyKeepsItsOrderWhileItsMessagesAreLeftInTheQueue() {
        try (PublisherRig rig = PublisherRig.flowFiles()) {
            LocalStream stream = rig.stream(2);
            rig.send("first trigger");
            IntStream.range(0, 3000).forEach(i -> rig.enqueue(i % 4 == 0 ? "hot" : "key" + i, String.valueOf(i)));

            rig.run();

            assertThat(PublisherRig.byKey(stream.records()).get("hot"))
                    .map(Integer::valueOf)
                    .hasSize(750)
                    .isSorted();
        }
    }

    @ConcurrentTest
    void laterMessagesOfAKeyFollowAFailureButNotAnInvalidOne() {
        try (PublisherRig rig =
                PublisherRig.flowFiles().set("Retry Timeout", "0 sec").set("Max Record Size", "10 B")) {
            LocalStream stream = rig.stream(1);
            rig.aws.inject(Fault.rejectEntries(entry -> entry.text().equals("a2")));
            List.of("a1", "b1", "a2", "b2 is too large", "a3", "b3", "a4")
                    .forEach(text -> rig.enqueue(text.substring(0, 1), text));

            rig.run();

            assertThat(PublisherRig.byKey(stream.records()))
                    .isEqualTo(Map.of("a", List.of("a1"), "b", List.of("b1", "b3")));
            assertThat(rig.contents("failure")).containsExactly("a2", "a3", "a4");
            assertThat(rig.contents("invalid")).containsExactly("b2 is too large");
        }
    }

    @ConcurrentTest
    void withoutOrderingOneKeyFillsACall() {
        try (PublisherRig rig = PublisherRig.flowFiles().set("Ordering", "NONE")) {
            LocalStream stream = rig.stream(1);
            PublisherRig.texts(200, String::valueOf).forEach(text -> rig.enqueue("K", text));

            rig.run();

            assertThat(stream.recordCount()).isEqualTo(200);
            assertThat(rig.aws.calls(Operation.PUT_RECORDS)).isEqualTo(1);
        }
    }

    @ConcurrentTest
    void aBulletinNamesTheWaysOutWhenFewKeysLimitTheRate() {
        try (PublisherRig rig = PublisherRig.records("LINES").set("Stream Partition Key", "one")) {
            rig.stream(1);
            rig.aws.setLatency(Duration.ofMillis(40));

            rig.send("x\n".repeat(90));

            assertThat(rig.bulletins())
                    .singleElement()
                    .asString()
                    .contains("more keys", "'Ordering' to NONE", "'Aggregation' KPL");
        }
    }

    @ConcurrentTest
    void callsOverlapUpToTheLimit() {
        try (PublisherRig rig =
                PublisherRig.records("LINES").set("Message Batch Size", "10").set("Max Requests In Flight", "3")) {
            LocalStream stream = rig.stream(1);
            rig.aws.setLatency(Duration.ofMillis(100));

            rig.send("x\n".repeat(100));

            assertThat(stream.recordCount()).isEqualTo(100);
            assertThat(rig.aws.calls(Operation.PUT_RECORDS)).isEqualTo(10);
            assertThat(rig.aws.mostCallsInFlight()).isEqualTo(3);
        }
    }
}
