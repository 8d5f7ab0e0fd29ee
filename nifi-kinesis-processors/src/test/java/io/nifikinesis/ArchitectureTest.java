package io.nifikinesis;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter().importPath("target/classes");

    @Test
    void dependenciesPointDownFromTheProcessors() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("processors")
                .definedBy("io.nifikinesis.processors..")
                .layer("fetch")
                .definedBy("io.nifikinesis.fetch..")
                .layer("shards")
                .definedBy("io.nifikinesis.shards..")
                .layer("publish")
                .definedBy("io.nifikinesis.publish..")
                .layer("deadletter")
                .definedBy("io.nifikinesis.deadletter..")
                .layer("snowpipe")
                .definedBy("io.nifikinesis.snowpipe..")
                .layer("payload")
                .definedBy("io.nifikinesis.payload..")
                .layer("aws")
                .definedBy("io.nifikinesis.aws..")
                .whereLayer("fetch")
                .mayOnlyAccessLayers("shards", "payload", "aws")
                .whereLayer("shards")
                .mayOnlyAccessLayers("aws")
                .whereLayer("publish")
                .mayOnlyAccessLayers("payload", "aws")
                .whereLayer("deadletter")
                .mayOnlyAccessLayers("payload")
                .whereLayer("snowpipe")
                .mayOnlyAccessLayers("payload", "aws")
                .whereLayer("payload")
                .mayNotAccessAnyLayer()
                .whereLayer("aws")
                .mayNotAccessAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void onlyTheProcessorsTouchSessionsAndFlowFiles() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.nifikinesis.processors..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessSession.class, FlowFile.class)
                .check(PRODUCT);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }
}
