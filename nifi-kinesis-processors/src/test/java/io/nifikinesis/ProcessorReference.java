package io.nifikinesis;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDependency;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.processor.Relationship;

/** Writes docs/processors.md from the processors' own descriptions. */
final class ProcessorReference {
    static final String MARK = "nifi-kinesis: ";

    /** Longer lists, such as the Regions, are left to NiFi's own dialog. */
    private static final int MOST_VALUES = 10;

    private ProcessorReference() {}

    static String of(List<Processor> processors) {
        return """
                # Processors

                Generated from the code by `./run docs`. A property in bold needs a value, if it has no default.

                """ + processors.stream().map(ProcessorReference::section).collect(joining("\n"));
    }

    private static String section(Processor processor) {
        Class<?> type = processor.getClass();
        String description = type.getAnnotation(CapabilityDescription.class).value();
        return """
                ## %s

                It %s

                | Property | Default | Meaning |
                |---|---|---|
                %s
                | Relationship | Takes |
                |---|---|
                %s
                | Attribute written | Meaning |
                |---|---|
                %s""".formatted(
                type.getSimpleName(),
                description.substring(MARK.length()),
                processor.getPropertyDescriptors().stream()
                        .map(ProcessorReference::property)
                        .collect(joining()),
                processor.getRelationships().stream()
                        .sorted(Comparator.comparing(Relationship::getName).reversed())
                        .map(it -> row(code(it.getName()), it.getDescription()))
                        .collect(joining()),
                Arrays.stream(type.getAnnotation(WritesAttributes.class).value())
                        .map(it -> row(code(it.attribute()), it.description()))
                        .collect(joining()));
    }

    private static String property(PropertyDescriptor property) {
        List<String> meaning = new ArrayList<>(List.of(property.getDescription()));
        List<AllowableValue> values = Objects.requireNonNullElse(property.getAllowableValues(), List.of());
        if (values.size() <= MOST_VALUES) {
            values.stream()
                    .filter(value -> value.getDescription() != null)
                    .forEach(value -> meaning.add(code(value.getValue()) + ": " + value.getDescription()));
        }
        if (property.getExpressionLanguageScope() == ExpressionLanguageScope.FLOWFILE_ATTRIBUTES) {
            meaning.add("Expressions can use FlowFile attributes.");
        }
        property.getDependencies().stream()
                .map(ProcessorReference::condition)
                .sorted()
                .forEach(meaning::add);
        return row(
                property.isRequired() ? "**" + property.getName() + "**" : property.getName(),
                property.getDefaultValue() == null ? "" : code(property.getDefaultValue()),
                String.join("<br>", meaning));
    }

    private static String condition(PropertyDependency dependency) {
        Collection<String> values = dependency.getDependentValues();
        return "Only when %s is %s."
                .formatted(
                        dependency.getPropertyName(),
                        values == null
                                ? "set"
                                : values.stream()
                                        .sorted()
                                        .map(ProcessorReference::code)
                                        .collect(joining(" or ")));
    }

    private static String row(String... cells) {
        return Arrays.stream(cells).map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n"));
    }

    private static String code(String text) {
        return "`" + text + "`";
    }
}
