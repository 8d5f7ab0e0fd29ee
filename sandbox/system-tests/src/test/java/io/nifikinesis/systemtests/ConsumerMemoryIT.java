package io.nifikinesis.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import io.nifikinesis.realnifi.Connection;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Backlogs of twice the heap, with the default budget. */
@Tag("long")
@Isolated
@Execution(ExecutionMode.SAME_THREAD)
class ConsumerMemoryIT {

    @ParameterizedTest
    @CsvSource({
        "SHARED_THROUGHPUT, 1000, 100, 10000",
        "ENHANCED_FAN_OUT, 1000, 100, 10000",
        "SHARED_THROUGHPUT, 64, 16, 1000000",
        "ENHANCED_FAN_OUT, 64, 16, 1000000"
    })
    void aBacklogWaitsUnderBackPressureAndThenDrainsInHalfAGigabyte(String type, int shards, int perShard, int bytes) {
        try (LocalAws aws = LocalAws.start();
                Node node = Node.start(Launch.in(SharedServers.TARGET.resolve("small-heap"))
                        .heap("512m")
                        .jvmFlags("-XX:+ExitOnOutOfMemoryError"))) {
            LocalStream stream = aws.kinesis().createStream("backlog", shards);
            byte[] message = new byte[bytes];
            for (String shardId : stream.shardIds()) {
                for (int i = 0; i < perShard; i++) {
                    stream.putToShard(shardId, "key", message);
                }
            }
            Group group = node.api().root().addGroup("Backlog");
            Processor consumer = Consumers.add(
                    group,
                    aws,
                    Map.of(
                            "Stream Name",
                            "backlog",
                            "Consumer Type",
                            type,
                            "Application Name",
                            "app",
                            "Lag Warning Threshold",
                            "8 sec"));
            Processor sink = group.addCounter();
            Connection queue = group.connect(consumer, sink, "success");
            queue.limit(1);
            group.enableServices();
            int threadsBefore = threads(node);

            consumer.start();
            Patience.await("a lag warning").until(() -> node.log().contains("s behind"));
            assertThat(threads(node)).isLessThan(threadsBefore + 40);
            queue.limit(100);
            sink.start();
            Stopwatch draining = Stopwatch.createStarted();
            Patience.await("the backlog").until(() -> consumer.counter("Records Consumed") >= (long) shards * perShard);

            System.out.printf(
                    "%s, %d shards: drained in %s; threads %d, then %d%n",
                    type, shards, draining, threadsBefore, threads(node));
            assertThat(consumer.counter("Records Consumed")).isEqualTo((long) shards * perShard);
            assertThat(node.log()).doesNotContain("OutOfMemoryError", "Cannot read");
        }
    }

    private static int threads(Node node) {
        return node.api().diagnostics().findValue("totalThreads").asInt();
    }
}
