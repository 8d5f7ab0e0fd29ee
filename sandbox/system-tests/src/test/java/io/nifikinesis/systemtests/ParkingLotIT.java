package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.realnifi.Connection;
import io.nifikinesis.realnifi.FlowFile;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** dlq-to-stream.json, when the dead-letter stream will not take a dead letter. */
@ExtendWith(SandboxExtension.class)
class ParkingLotIT {
    private static final String BROKEN = "{\"cut\":";
    private static final String GOOD = "{\"good\":true}";

    @Test
    void withTheStreamMissingADeadLetterIsTriedFourTimesParkedAndCanBeSentAgain(Sandbox sandbox) {
        String dlq = sandbox.uniqueName("missing");
        AtomicInteger tries = new AtomicInteger();
        sandbox.aws().onCall(call -> {
            if (call.operation() == Operation.PUT_RECORDS && call.stream().equals(dlq)) {
                tries.incrementAndGet();
            }
        });
        LocalStream source = sandbox.stream(1);
        Pipeline pipeline = Pipeline.toStream(sandbox, source, dlq, Map.of());

        assertThat(parkOne(sandbox, source, pipeline).attribute("aws.kinesis.error.code"))
                .isEqualTo("ResourceNotFoundException");
        assertThat(tries).hasValue(4);

        LocalStream created = sandbox.aws().kinesis().createStream(dlq, 1);
        pipeline.flow().connection("Parked messages").moveTo(pipeline.publisher());
        await("the dead letter").until(() -> created.recordCount() == 1);
        assertThat(created.records().getFirst().text()).isEqualTo(BROKEN);
    }

    @Test
    void withTheStreamThrottledForGoodADeadLetterIsTriedFourTimesAndParked(Sandbox sandbox) {
        LocalStream source = sandbox.stream(1);
        LocalStream dlq = sandbox.stream(1);
        Fault throttled = sandbox.aws().inject(Fault.rejectEntries(entry -> true).stream(dlq.name()));
        Pipeline pipeline = Pipeline.toStream(sandbox, source, dlq.name(), Map.of());
        // Each try is then one call.
        pipeline.publisher().set(Map.of("Retry Timeout", "0 sec"));

        assertThat(parkOne(sandbox, source, pipeline).attribute("aws.kinesis.error.code"))
                .isEqualTo("ProvisionedThroughputExceededException");
        assertThat(throttled.hits()).isEqualTo(4);
    }

    @Test
    void aDeadLetterAimedAtItsOwnStreamIsParkedAndNotLooped(Sandbox sandbox) {
        LocalStream source = sandbox.stream(1);
        Pipeline pipeline = Pipeline.toStream(sandbox, source, source.name(), Map.of());

        parkOne(sandbox, source, pipeline);

        assertThat(source.recordCount()).isEqualTo(2);
    }

    @Test
    void goodMessagesKeepFlowingWithTwentyThousandParked(Sandbox sandbox) {
        LocalStream source = sandbox.stream(1);
        for (int i = 0; i < 20_000; i++) {
            source.put("key-" + i, BROKEN);
        }
        Pipeline pipeline = Pipeline.toStream(sandbox, source, sandbox.uniqueName("missing"), Map.of());
        pipeline.hurryRetries();
        Connection parked = pipeline.flow().connection("Parked messages");
        sandbox.group().start();
        await("20,000 parked").until(() -> parked.size() == 20_000);

        source.put("bad", BROKEN);
        source.put("good", GOOD);

        await("the good message").until(() -> pipeline.output().lines().contains(GOOD));
        await("one more parked").until(() -> parked.size() == 20_001);
    }

    /** Sends a broken message and a good one, and returns the broken one from the parking lot. */
    private static FlowFile parkOne(Sandbox sandbox, LocalStream source, Pipeline pipeline) {
        pipeline.hurryRetries();
        Connection lot = pipeline.flow().connection("Parked messages");
        source.put("bad", BROKEN);
        source.put("good", GOOD);
        sandbox.group().start();

        await("the good message").until(() -> pipeline.output().lines().contains(GOOD));
        await("the parked message").until(() -> lot.size() == 1);
        FlowFile parked = lot.flowFiles().getFirst();
        assertThat(pipeline.publisher().counter("Dead Letters Parked")).isEqualTo(1);
        assertThat(parked.text()).isEqualTo(BROKEN);
        assertThat(parked.attributes())
                .containsEntry("aws.kinesis.partition.key", "bad")
                .containsKeys("record.error.message", "aws.kinesis.error.code", "aws.kinesis.error.message");
        return parked;
    }
}
