package io.nifikinesis.flows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.apache.nifi.flow.VersionedParameter;
import org.apache.nifi.flow.VersionedProcessGroup;
import org.apache.nifi.registry.flow.RegisteredFlowSnapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FlowDefinitionsTest {
    private static final Path FOLDER = Path.of("flows/kinesis");

    static Set<String> files() {
        return FlowDefinitions.byFileName().keySet();
    }

    @Test
    void theFolderHoldsTheGeneratedFlowsAndNoOthers() {
        assertThat(FOLDER.toFile().list()).containsExactlyInAnyOrderElementsOf(files());
    }

    @ParameterizedTest
    @MethodSource("files")
    void aCommittedFlowIsWhatItsSourceGives(String file) {
        assertThat(FOLDER.resolve(file))
                .as("%s differs from its source; run ./run flows", file)
                .content(UTF_8)
                .isEqualTo(FlowDefinitions.byFileName().get(file));
    }

    /** A new identifier would cost each user who upgrades the consumer's checkpoints. */
    @Test
    void consumersKeepTheirIdentifiers() throws IOException {
        assertThat(consumerId("dlq-to-stream.json")).isEqualTo("ba1987a8-766f-3f0d-ac51-00db99703bd6");
        assertThat(consumerId("dlq-to-snowflake.json")).isEqualTo("99df2dac-f587-33c6-8a94-fce473de20aa");
    }

    @ParameterizedTest
    @MethodSource("files")
    void noFailureIsDroppedAndNothingExpires(String file) throws IOException {
        VersionedProcessGroup flow = read(file).getFlowContents();

        assertThat(flow.getProcessors())
                .allSatisfy(processor ->
                        assertThat(Set.of("success", "empty")).containsAll(processor.getAutoTerminatedRelationships()));
        assertThat(flow.getConnections()).allSatisfy(connection -> {
            assertThat(connection.getFlowFileExpiration()).isEqualTo("0 sec");
            assertThat(connection.getPrioritizers())
                    .containsExactly("org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer");
        });
    }

    @ParameterizedTest
    @MethodSource("files")
    void parametersAreDescribedAndSecretsAreSensitive(String file) throws IOException {
        RegisteredFlowSnapshot flow = read(file);
        Set<VersionedParameter> parameters = flow.getParameterContexts()
                .get(flow.getFlowContents().getParameterContextName())
                .getParameters();

        assertThat(parameters).isNotEmpty().allSatisfy(parameter -> {
            assertThat(parameter.getDescription()).isNotBlank();
            assertThat(parameter.isSensitive()).isEqualTo(parameter.getName().contains("Key"));
        });
    }

    private static String consumerId(String file) throws IOException {
        return read(file).getFlowContents().getProcessors().stream()
                .filter(processor -> processor.getType().endsWith(".ConsumeKinesis"))
                .findFirst()
                .orElseThrow()
                .getIdentifier();
    }

    private static RegisteredFlowSnapshot read(String file) throws IOException {
        return new ObjectMapper().readValue(FOLDER.resolve(file).toFile(), RegisteredFlowSnapshot.class);
    }
}
