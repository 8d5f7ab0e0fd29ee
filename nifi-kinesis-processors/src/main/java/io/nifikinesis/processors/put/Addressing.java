package io.nifikinesis.processors.put;

import static io.nifikinesis.processors.PropertyValues.evaluate;

import com.google.common.base.Strings;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.processors.Attributes;
import io.nifikinesis.processors.PropertyValues.ExpressionException;
import io.nifikinesis.publish.PutOutcome.Invalid;
import io.nifikinesis.publish.Shipment;
import java.util.Map;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.flowfile.FlowFile;
import org.jspecify.annotations.Nullable;

/** Finds a FlowFile's stream and key. */
final class Addressing {

    /** With a problem, the stream is only a placeholder. */
    record Address(
            StreamRef stream,
            @Nullable String key,
            @Nullable Invalid problem) {}

    private static final StreamRef NOWHERE = new StreamRef("(unnamed)", null);

    private final Target target;
    private final PropertyValue name;
    private final @Nullable StreamRef fixedStream;
    private final @Nullable PropertyValue key;
    private final DeadLetters deadLetters;
    /** A FlowFile of many messages has only its last one's key, which is not the others'. */
    private final boolean isOneMessage;

    Addressing(Target target, InputFormat input, DeadLetters deadLetters, PropertyContext context) {
        this.target = target;
        this.deadLetters = deadLetters;
        this.isOneMessage = input == InputFormat.FLOW_FILE;
        this.name = context.getProperty(target.nameProperty);
        this.fixedStream = fixedStream(target, context);
        this.key = target == Target.STREAM ? context.getProperty(PutProperties.KEY) : null;
    }

    /** Null if an expression names the stream. */
    static @Nullable StreamRef fixedStream(Target target, PropertyContext context) {
        PropertyValue name = context.getProperty(target.nameProperty);
        return name.isExpressionLanguagePresent()
                ? null
                : target.parse(name.evaluateAttributeExpressions(Map.of()).getValue());
    }

    Address of(FlowFile flowFile) {
        try {
            return new Address(
                    fixedStream != null ? fixedStream : target.parse(evaluate(name, flowFile)), key(flowFile), null);
        } catch (IllegalArgumentException e) {
            return refuse(
                    "InvalidStreamName",
                    "'%s' gives no usable name for this FlowFile: %s."
                            .formatted(target.nameProperty.getName(), e.getMessage()));
        } catch (ExpressionException e) {
            return refuse(
                    "InvalidExpression",
                    "The expression for the stream or the key fails on this FlowFile's attributes: " + e.getMessage());
        }
    }

    private static Address refuse(String code, String reason) {
        return new Address(NOWHERE, null, new Invalid(code, reason));
    }

    private @Nullable String key(FlowFile flowFile) throws ExpressionException {
        if (key == null) {
            return null;
        }
        String given = evaluate(key, flowFile);
        if (!given.isBlank()) {
            return given;
        }
        // White space is a legal key, and a message that was read under it keeps it.
        String original = flowFile.getAttribute(Attributes.PARTITION_KEY);
        boolean keepsIt = (isOneMessage && deadLetters.include(flowFile)) || given.equals(original);
        return keepsIt ? Strings.emptyToNull(original) : null;
    }

    Shipment shipment(FlowFile flowFile, Address address) {
        return new Shipment(
                address.stream(), deadLetters.include(flowFile) ? flowFile.getAttribute(Attributes.STREAM_ARN) : null);
    }
}
