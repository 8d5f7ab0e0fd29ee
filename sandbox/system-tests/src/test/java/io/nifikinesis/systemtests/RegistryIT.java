package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Registry;
import io.nifikinesis.realnifi.StandIns;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The flows as version-controlled groups, through a registry client that reads the layout of NiFi's Git clients. */
@ExtendWith(SandboxExtension.class)
class RegistryIT {
    private static final String BUCKET = "kinesis";
    static final List<String> FLOWS = List.of(
            "sink-stream",
            "sink-snowflake",
            "dlq-to-stream",
            "dlq-to-snowflake",
            "replay-from-stream",
            "replay-from-table");

    @Test
    void theFolderServesAsItIs(Sandbox sandbox) {
        Registry registry = sandbox.node().api().addRegistry(Checkout.flows());
        assertThat(registry.flows(BUCKET)).containsExactlyInAnyOrderElementsOf(FLOWS);
        sandbox.credentials();
        LocalStream dlq = sandbox.stream(1);

        Group sink = registry.importFlow(sandbox.group(), BUCKET, "sink-stream");
        set(sink, LocalParameters.kinesis(sandbox.aws().endpoint(), Map.of("DLQ Stream", dlq.name())));
        sandbox.feed(sink.inputPort("Failed Messages")).send(new byte[] {'{'}, Map.of());
        sandbox.group().start();

        await("the dead letter").until(() -> dlq.recordCount() == 1);
        assertUpToDate(sink);
    }

    /** From a copy with the stand-ins swapped in, since a flow whose services are missing cannot become valid. */
    @ParameterizedTest
    @FieldSource("FLOWS")
    void aFlowIsValidAndUpToDateOnceItsParametersAreSet(String name, Sandbox sandbox, @TempDir Path copy)
            throws IOException {
        Files.writeString(
                Files.createDirectory(copy.resolve(BUCKET)).resolve(name + ".json"),
                StandIns.swapInto(Checkout.flow(name)));
        sandbox.credentials();
        Registry registry = sandbox.node().api().addRegistry(copy);
        Group flow = registry.importFlow(sandbox.group(), BUCKET, name);

        try (LocalSnowpipe snowpipe = LocalSnowpipe.start()) {
            Map<String, String> others = Map.of(
                    "Source Stream", sandbox.stream(1).name(),
                    "DLQ Stream", sandbox.stream(1).name(),
                    "Target Stream", sandbox.stream(1).name(),
                    "Replay Start", "2026-01-31T08:00:00Z",
                    "Replay End", "2026-01-31T12:00:00Z");
            set(flow, LocalParameters.kinesis(sandbox.aws().endpoint(), LocalParameters.snowflake(snowpipe), others));
            sandbox.group().start();

            assertUpToDate(flow);
        }
    }

    /** Sets those that the flow has. */
    private static void set(Group flow, Map<String, String> values) {
        flow.parameters().set(Maps.filterKeys(values, flow.parameters().names()::contains));
    }

    private static void assertUpToDate(Group flow) {
        assertThat(flow.localChanges()).isEmpty();
        await("the version state")
                .untilAsserted(() -> assertThat(flow.versionState()).isEqualTo("UP_TO_DATE"));
    }
}
