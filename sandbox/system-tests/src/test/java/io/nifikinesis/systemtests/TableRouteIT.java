package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Connection;
import io.nifikinesis.realnifi.Feed;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StoredRecord;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import io.nifikinesis.testkit.snowpipe.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The shipped flows of the table route, when the table or the payload is in the way. */
@ExtendWith(SandboxExtension.class)
class TableRouteIT {
    private static final String PRIVATE = "card-4111-1111";

    private final LocalSnowpipe snowpipe = LocalSnowpipe.start();

    @AfterEach
    void stopSnowpipe() {
        snowpipe.close();
    }

    @Test
    void withoutItsTableARowIsParkedVisiblyAndLandsOnceSentAgain(Sandbox sandbox) {
        LocalStream source = sandbox.stream(1);
        source.put("key", "{\"cut\":");
        Pipeline pipeline = Pipeline.toSnowflake(sandbox, source, snowpipe);
        pipeline.hurryRetries();
        Connection parked = pipeline.flow().connection("Parked rows");
        sandbox.group().start();

        await("the parked row")
                .until(() -> parked.size() == 1 && pipeline.publisher().counter("Rows Failed") == 1);
        assertThat(pipeline.publisher().counter("Rows Retried")).isEqualTo(3);
        assertThat(pipeline.publisher().bulletins())
                .anyMatch(bulletin -> bulletin.message().contains("INSERT"));
        assertThat(new String(sandbox.node().api().rest().download("/flow/metrics/prometheus"), UTF_8).lines())
                .filteredOn(line -> line.startsWith("nifi_amount_items_queued") && line.contains(parked.id()))
                .singleElement()
                .asString()
                .contains("component_type=\"Connection\"", "component_name=\"Parked rows\"")
                .endsWith(" 1.0");

        Table table = snowpipe.createDeadLetterTable(LocalParameters.TABLE);
        parked.moveTo(pipeline.publisher());

        await("the row").until(() -> pipeline.publisher().counter("Rows Committed") == 1);
        assertThat(table.rows()).extracting(row -> row.get("RAW_PAYLOAD")).containsExactly("{\"cut\":");
    }

    @Test
    void noPayloadKeyOrTokenShowsInLogsBulletinsOrProvenance(Sandbox sandbox) {
        Table table = snowpipe.createDeadLetterTable(LocalParameters.TABLE);
        // Snowflake's reason then quotes the row.
        table.reject(row -> "rejected".equals(row.get("PARTITION_KEY")));
        snowpipe.faults().dropReplies(1);
        LocalStream source = sandbox.stream(1);
        source.put("stored", PRIVATE);
        source.put("rejected", PRIVATE);
        Pipeline pipeline = Pipeline.toSnowflake(sandbox, source, snowpipe);
        Group replay = replay(sandbox, sandbox.stream(1));
        Feed export = sandbox.feed(replay.inputPort("Rows"));
        export.send(PRIVATE.getBytes(UTF_8), Map.of());
        sandbox.group().start();

        await("the rejected row")
                .until(() -> pipeline.flow().connection("Parked rows").size() == 1);
        await("the unusable export")
                .until(() -> replay.connection("Parked rows").size() == 1);
        await("the SEND event")
                .until(() -> pipeline.publisher().provenance().stream()
                        .anyMatch(event -> event.type().equals("SEND")));
        List<Processor> processors = List.of(
                pipeline.flow().processor("Wrap messages"), pipeline.publisher(), replay.processor("Unwrap rows"));
        StringBuilder shown = new StringBuilder(sandbox.node().log());
        processors.forEach(processor -> shown.append(processor.bulletins()).append(processor.provenance()));

        String keyLine = snowpipe.privateKeyPem().lines().toList().get(5);
        // A JWT starts with the Base64 of {"alg".
        assertThat(List.of("Snowflake rejected 1 of 1", "Cannot unwrap", PRIVATE, keyLine, "eyJhbGci", "scoped-"))
                .filteredOn(text -> shown.indexOf(text) >= 0)
                .containsExactly("Snowflake rejected 1 of 1", "Cannot unwrap");
    }

    @Test
    void damagedAndLargeRecordsComeBackBesideTheirNeighbours(Sandbox sandbox) {
        List<String> lines = List.of(
                "{\"n\":1}",
                "{\"cut\":\"of",
                "{\"large\":\"" + "x".repeat(1 << 20) + "\"}",
                "200 OK",
                "{\"n\":2}",
                "{\"a\":1,\"a\":2}");
        Table table = snowpipe.createDeadLetterTable(LocalParameters.TABLE);
        LocalStream target = largeTarget(sandbox);
        Feed export = sandbox.feed(replay(sandbox, target).inputPort("Rows"));
        sandbox.feed(sink(sandbox).inputPort("Failed Records"))
                .send(("\uFEFF" + String.join("\r\n", lines)).getBytes(UTF_8), Map.of());
        sandbox.group().start();

        await("the rows").until(() -> table.size() >= lines.size());
        export.send(table.export().getBytes(UTF_8), Map.of());

        await("the replay").until(() -> target.recordCount() >= lines.size());
        assertThat(target.records()).extracting(StoredRecord::text).containsExactlyInAnyOrderElementsOf(lines);
    }

    @Test
    void aRowTooLargeForSnowflakeIsParkedWholeAndReplaysFromThere(Sandbox sandbox) {
        byte[] noise = new byte[(10 << 20) - 10];
        new Random(1).nextBytes(noise);
        LocalStream target = largeTarget(sandbox);
        Group sink = sink(sandbox);
        Feed export = sandbox.feed(replay(sandbox, target).inputPort("Rows"));
        sandbox.feed(sink.inputPort("Failed Messages")).send(noise, Map.of("aws.kinesis.partition.key", "k"));
        sandbox.group().start();

        Connection parked = sink.connection("Parked rows");
        await("the parked row").until(() -> parked.size() == 1);
        export.send(parked.flowFiles().getFirst().content(), Map.of());

        await("the replay").until(() -> target.recordCount() == 1);
        assertThat(target.records().getFirst().partitionKey()).isEqualTo("k");
        assertThat(Arrays.mismatch(target.records().getFirst().data(), noise)).isEqualTo(-1);
        assertThat(snowpipe.calls()).isZero();
    }

    private Group sink(Sandbox sandbox) {
        return sandbox.group().upload(Checkout.flow("sink-snowflake"), LocalParameters.snowflake(snowpipe));
    }

    private static Group replay(Sandbox sandbox, LocalStream target) {
        return sandbox.group()
                .upload(
                        Checkout.flow("replay-from-table"),
                        LocalParameters.kinesis(sandbox.aws().endpoint(), Map.of("Target Stream", target.name())));
    }

    private static LocalStream largeTarget(Sandbox sandbox) {
        LocalStream target = sandbox.stream(1);
        target.setMaxRecordSizeKiB(10 << 10);
        return target;
    }
}
