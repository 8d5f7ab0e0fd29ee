package io.nifikinesis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocumentationTest {
    private static final Path REFERENCE = Path.of("../docs/processors.md");

    static List<Processor> processors() {
        return ServiceLoader.load(Processor.class).stream()
                .filter(provider -> provider.type().getName().startsWith("io.nifikinesis."))
                .map(provider -> TestRunners.newTestRunner(provider.type()).getProcessor())
                .sorted(Comparator.comparing(processor -> processor.getClass().getName()))
                .toList();
    }

    @Test
    void theReferenceIsCurrent() throws IOException {
        String current = ProcessorReference.of(processors());
        if (Boolean.getBoolean("docs.write")) {
            Files.writeString(REFERENCE, current);
        }

        assertThat(REFERENCE).as("Run ./run docs").hasContent(current);
    }

    /** The order of Set.of changes from run to run, and would change the NAR's manifest with it. */
    @ParameterizedTest
    @MethodSource("processors")
    void relationshipsHaveAFixedOrderSoThatTheBuildIsReproducible(Processor processor) {
        assertThat(processor.getRelationships()).isInstanceOf(ImmutableSet.class);
    }

    @ParameterizedTest
    @MethodSource("processors")
    void aProcessorExplainsItselfAndStandsOutFromStockNiFis(Processor processor) {
        Class<?> type = processor.getClass();

        assertThat(type.getAnnotation(CapabilityDescription.class).value()).startsWith(ProcessorReference.MARK);
        assertThat(type.getAnnotation(Tags.class).value()).contains("nifi-kinesis");
        assertThat(type.getAnnotationsByType(UseCase.class)).isNotEmpty();
        assertThat(type.getResource("/docs/" + type.getName() + "/additionalDetails.md"))
                .isNotNull();
    }
}
