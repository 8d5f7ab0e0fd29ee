package io.nifikinesis.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SandboxExtension.class)
class ConsumerIT {

    @Test
    void fanOutFollowsReshardsHandsOverToPollingAndGoesWithTheProcessor(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(1);
        NumberedMessages messages = new NumberedMessages(stream);
        messages.put(300);
        List<String> halves = stream.split(stream.shardIds().getFirst());
        messages.put(300);
        stream.merge(halves.get(0), halves.get(1));
        messages.put(300);
        Processor consumer =
                consumer(sandbox, stream).set(Map.of("Consumer Type", "ENHANCED_FAN_OUT", "Application Name", "app"));
        Capture out = sandbox.capture(consumer, "success");

        sandbox.group().start();
        out.awaitLines(900);
        consumer.stop();
        Patience.await("no subscription").until(() -> stream.openSubscriptions() == 0);
        assertThat(consumer.verify())
                .allMatch(step -> step.outcome().equals("SUCCESSFUL"))
                .hasSize(6);
        messages.put(100);
        consumer.set(Map.of("Consumer Type", "SHARED_THROUGHPUT")).start();

        messages.assertEachOnceInOrder(out.awaitLines(1000));
        assertThat(consumer.counter("Records Consumed")).isEqualTo(1000);
        assertThat(Patience.await("provenance").until(consumer::provenance, events -> !events.isEmpty()))
                .allMatch(event -> event.type().equals("RECEIVE")
                        && event.transitUri().startsWith("kinesis://" + stream.name() + "/shardId-"));
        assertThat(consumer.bulletins()).isEmpty();

        assertThat(stream.consumers()).containsExactly("app");
        sandbox.group().stop();
        consumer.delete();
        assertThat(stream.consumers()).isEmpty();
    }

    @Test
    void deniedAccessRaisesABulletinWithTheShardAndTheAction(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(1);
        Processor consumer = consumer(sandbox, stream);
        sandbox.capture(consumer, "success");

        try (Fault unused = sandbox.aws()
                .inject(Fault.fail(AwsError.ACCESS_DENIED).on(Operation.GET_RECORDS).stream(stream.name()))) {
            sandbox.group().start();

            assertThat(Patience.await("a bulletin")
                            .until(consumer::bulletins, found -> !found.isEmpty())
                            .getFirst()
                            .message())
                    .contains("shardId-000000000000", "Grant kinesis:GetRecords");
        }
    }

    @Test
    void lagIsReportedUnderBackPressureAlsoAfterARestart(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(1);
        new NumberedMessages(stream).put(10);
        Processor consumer =
                consumer(sandbox, stream).set(Map.of("Max Batch Size", "1 B", "Lag Warning Threshold", "1 sec"));
        sandbox.group()
                .connect(consumer, sandbox.group().addFunnel(), "success")
                .limit(1);

        sandbox.group().start();
        consumer.awaitBulletin("because its messages cannot be committed");
        consumer.stop();
        consumer.start();
        consumer.awaitBulletin("because NiFi has not run it");

        assertThat(sandbox.group().queued()).isOne();
    }

    private static Processor consumer(Sandbox sandbox, LocalStream stream) {
        return sandbox.awsProcessor(
                        "ConsumeKinesis", Map.of("Stream Name", stream.name(), "Processing Strategy", "LINE_DELIMITED"))
                .autoTerminate("parse.failure");
    }
}
