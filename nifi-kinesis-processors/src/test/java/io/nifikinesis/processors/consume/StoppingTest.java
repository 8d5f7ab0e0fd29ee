package io.nifikinesis.processors.consume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Stopwatch;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import io.nifikinesis.testkit.Runs;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StoppingTest extends ConsumerTestBase {
    private final LocalStream wide = aws.kinesis().createStream("wide", 8);

    StoppingTest() {
        consumer.set("Stream Name", "wide");
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "DESCRIBE_STREAM_SUMMARY",
                "LIST_SHARDS",
                "GET_SHARD_ITERATOR",
                "GET_RECORDS",
                "REGISTER_STREAM_CONSUMER",
                "SUBSCRIBE_TO_SHARD"
            })
    void aStopDoesNotWaitForACallThatHangs(Operation operation) {
        if (operation == Operation.REGISTER_STREAM_CONSUMER || operation == Operation.SUBSCRIBE_TO_SHARD) {
            consumer.useFanOut();
        }
        Fault hanging = aws.inject(Fault.hang().on(operation));
        consumer.runUntil(() -> hanging.hits() > 0);

        Stopwatch stopping = Stopwatch.createStarted();
        consumer.stop();

        assertThat(stopping.elapsed()).isLessThan(Duration.ofSeconds(2));
        assertNothingIsLeft();
    }

    @Test
    void fiftyStartsAndStopsLeaveNothingBehind() {
        wide.registerConsumer("app");
        aws.kinesis().setResubscribeInterval(Duration.ZERO);
        consumer.useFanOut();
        for (int run = 0; run < 50; run++) {
            consumer.set("Consumer Type", run % 2 == 0 ? "SHARED_THROUGHPUT" : "ENHANCED_FAN_OUT");
            long calls = aws.calls() + run % 11;
            Runs.until(consumer.runner, () -> aws.calls() >= calls);
            consumer.stop();
        }

        assertNothingIsLeft();
    }

    private void assertNothingIsLeft() {
        await().pollInterval(Duration.ofMillis(20)).pollDelay(Duration.ZERO).untilAsserted(() -> {
            assertThat(aws.openConnections()).as("connections").isZero();
            assertThat(wide.openSubscriptions()).as("subscriptions").isZero();
            assertThat(threads()).isEmpty();
        });
        assertThat(consumer.bulletins()).isEmpty();
        assertThat(consumer.state().keySet()).noneMatch(key -> key.startsWith("node."));
    }

    private static List<String> threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.startsWith("kinesis-leases") || name.contains("NettyEventLoop"))
                .toList();
    }
}
