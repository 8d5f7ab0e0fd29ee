package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Feed;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.systemtests.Samples.Message;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import io.nifikinesis.testkit.snowpipe.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** replay-from-stream.json and replay-from-table.json. */
@ExtendWith(SandboxExtension.class)
class ReplayIT {

    @Test
    void aReplaySendsItsSpanOnceAndLeavesWhatFailsAgain(Sandbox sandbox) {
        LocalStream source = sandbox.stream(2);
        LocalStream dlq = sandbox.stream(1);
        String shard = dlq.shardIds().getFirst();
        Instant end = sandbox.aws().now().minusSeconds(1);
        Instant start = end.minusSeconds(60);
        List<Message> broken = Samples.broken(1);
        dlq.putToShard(shard, "too early", new byte[] {'{'}, start.minusSeconds(1));
        broken.forEach(message -> dlq.putToShard(shard, message.key(), message.data(), start));
        Pipeline.toStream(sandbox, source, dlq.name(), Map.of());
        Group replay = upload(
                sandbox,
                "replay-from-stream",
                Map.of(
                        "DLQ Stream", dlq.name(),
                        "Target Stream", source.name(),
                        "Replay Start", start.toString(),
                        "Replay End", end.toString()));
        sandbox.group().start();

        await("the second failures").until(() -> dlq.recordCount() >= 1 + 2L * broken.size());
        replay.awaitBulletin("Finished");
        await("empty queues").until(() -> sandbox.group().queued() == 0);
        assertThat(Samples.contents(source)).containsExactlyInAnyOrderElementsOf(broken);
        assertThat(Samples.contents(dlq).stream().skip(1L + broken.size())).containsExactlyInAnyOrderElementsOf(broken);
    }

    @Test
    void aReplayCannotStartWithoutAnEndInThePast(Sandbox sandbox) {
        Group replay = upload(
                sandbox,
                "replay-from-stream",
                Map.of("DLQ Stream", "a", "Target Stream", "b", "Replay Start", "2026-01-31T08:00:00Z"));
        replay.enableServices();

        await("the reason")
                .untilAsserted(() -> assertThat(replay.validationErrors())
                        .singleElement()
                        .asString()
                        .contains("Stream End Timestamp"));

        replay.parameters()
                .set(Map.of("Replay End", Instant.now().plusSeconds(3600).toString()));
        await("the next reason")
                .untilAsserted(() -> assertThat(replay.validationErrors())
                        .singleElement()
                        .asString()
                        .contains("in the future"));
    }

    @Test
    void aThousandDeadLettersComeBackFromAnUnreliableTableUnchanged(Sandbox sandbox) {
        try (LocalSnowpipe snowpipe = LocalSnowpipe.start()) {
            Table table = snowpipe.createDeadLetterTable(LocalParameters.TABLE);
            LocalStream source = sandbox.stream(4);
            LocalStream target = sandbox.stream(4);
            List<Message> broken = IntStream.range(0, 125)
                    .boxed()
                    .flatMap(number -> Samples.broken(number).stream())
                    .toList();
            Pipeline.toSnowflake(sandbox, source, snowpipe).hurryRetries();
            Group replay = upload(sandbox, "replay-from-table", Map.of("Target Stream", target.name()));
            Feed export = sandbox.feed(replay.inputPort("Rows"));
            sandbox.group().start();

            int sent = 0;
            for (List<Message> part : Lists.partition(broken, 250)) {
                if (sent % 500 == 0) {
                    snowpipe.faults().dropReplies(1);
                } else {
                    snowpipe.faults().invalidateAfterAppends(2);
                }
                part.forEach(message -> source.put(message.key(), message.data()));
                sent += part.size();
                int total = sent;
                await(total + " rows").until(() -> table.size() >= total);
            }
            await("empty queues").until(() -> sandbox.group().queued() == 0);
            export.send(table.export().getBytes(UTF_8), Map.of());

            await("the replay")
                    .until(() -> target.recordCount() >= 1000 && sandbox.group().queued() == 0);
            assertThat(Samples.contents(target)).hasSize(1000).containsExactlyInAnyOrderElementsOf(broken);
            assertThat(snowpipe.faults().spent()).isTrue();
        }
    }

    private static Group upload(Sandbox sandbox, String flow, Map<String, String> parameters) {
        return sandbox.group()
                .upload(
                        Checkout.flow(flow),
                        LocalParameters.kinesis(sandbox.aws().endpoint(), parameters));
    }
}
