package io.nifikinesis.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StoredRecord;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** In a stateless group nothing is queued on disk, so the stream is the only copy until the whole flow has succeeded. */
@ExtendWith(SandboxExtension.class)
class StatelessIT {

    @Test
    void aFailureDownstreamBringsTheMessagesBackAlsoAfterARestart(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(2);
        NumberedMessages messages = new NumberedMessages(stream);
        Capture out = sandbox.capture(consumer(sandbox, stream, "LINE_DELIMITED"), "success");
        Group group = sandbox.group();
        messages.put(200);
        group.startStateless();
        awaitAll(messages, out);

        out.setFailing(true);
        messages.put(200);
        awaitFailure(sandbox);
        out.setFailing(false);
        awaitAll(messages, out);

        out.setFailing(true);
        messages.put(200);
        awaitFailure(sandbox);
        group.stopStateless();
        out.setFailing(false);
        group.startStateless();
        awaitAll(messages, out);
    }

    @Test
    void aConsumerAndAPublisherCopyAStreamInOrderUnderThrottling(Sandbox sandbox) {
        LocalStream source = sandbox.stream(2);
        LocalStream target = sandbox.stream(2);
        NumberedMessages messages = new NumberedMessages(source);
        Processor publisher = sandbox.awsProcessor(
                        "PutKinesisStream",
                        Map.of("Stream Name", target.name(), "Stream Partition Key", "${aws.kinesis.partition.key}"))
                .autoTerminate("success", "failure", "invalid");
        sandbox.group().connect(consumer(sandbox, source, "FLOW_FILE"), publisher, "success");
        messages.put(500);

        try (Fault throttle = sandbox.aws().inject(Fault.rejectEntries(0.2, 1).stream(target.name()))) {
            sandbox.group().startStateless();
            Patience.await("the copy").until(() -> target.recordCount() >= messages.count());
            assertThat(throttle.hits()).isPositive();
        }

        messages.assertEachOnceInOrder(
                target.records().stream().map(StoredRecord::text).toList());
    }

    private static Processor consumer(Sandbox sandbox, LocalStream stream, String strategy) {
        return sandbox.awsProcessor(
                        "ConsumeKinesis", Map.of("Stream Name", stream.name(), "Processing Strategy", strategy))
                .autoTerminate("parse.failure");
    }

    private static void awaitFailure(Sandbox sandbox) {
        long before = failures(sandbox);
        Patience.await("the flow to fail").until(() -> failures(sandbox) > before);
    }

    private static long failures(Sandbox sandbox) {
        return sandbox.node()
                .log()
                .lines()
                .filter(line ->
                        line.contains("ERROR") && line.contains(sandbox.group().id()))
                .count();
    }

    private static void awaitAll(NumberedMessages messages, Capture out) {
        messages.assertEachOnceInOrder(out.awaitLines(messages.count()));
    }
}
