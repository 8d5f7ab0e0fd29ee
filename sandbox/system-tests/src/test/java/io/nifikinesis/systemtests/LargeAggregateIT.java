package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.Kpl;
import io.nifikinesis.testkit.LocalStream;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An aggregate is never split between commits, so the largest one must fit NiFi's default heap as FlowFiles. */
@Tag("long")
@ExtendWith(SandboxExtension.class)
class LargeAggregateIT {

    @Test
    void theLargestAggregateBecomesAFlowFileForEachMessage(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(1);
        stream.put("k", Kpl.aggregate("k", Collections.nCopies(100_000, "x").toArray(String[]::new)));
        Processor consumer = sandbox.awsProcessor("ConsumeKinesis", Map.of("Stream Name", stream.name()));
        sandbox.group().connect(consumer, sandbox.group().addFunnel(), "success", "parse.failure");

        sandbox.group().start();

        await("the FlowFiles").until(() -> sandbox.group().queued() >= 100_000);
        assertThat(sandbox.group().queued()).isEqualTo(100_000);
        assertThat(consumer.bulletins()).isEmpty();
    }
}
