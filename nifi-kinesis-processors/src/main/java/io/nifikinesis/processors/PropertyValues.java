package io.nifikinesis.processors;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.flowfile.FlowFile;

/** Reads the values of properties. */
public final class PropertyValues {
    /** An expression cannot be evaluated for one FlowFile. The message is the error's type, since its text quotes values. */
    public static final class ExpressionException extends Exception {
        private static final long serialVersionUID = 1;

        private ExpressionException(RuntimeException cause) {
            super(Throwables.getRootCause(cause).getClass().getSimpleName());
        }
    }

    private PropertyValues() {}

    public static boolean is(PropertyContext context, PropertyDescriptor property, AllowableValue value) {
        return value.getValue().equals(context.getProperty(property).getValue());
    }

    /** Empty if the property has no value. */
    public static String evaluate(PropertyValue property, FlowFile flowFile) throws ExpressionException {
        return evaluate(() -> property.evaluateAttributeExpressions(flowFile));
    }

    public static String evaluate(PropertyValue property, Map<String, String> attributes) throws ExpressionException {
        return evaluate(() -> property.evaluateAttributeExpressions(attributes));
    }

    private static String evaluate(Supplier<PropertyValue> evaluation) throws ExpressionException {
        try {
            return Strings.nullToEmpty(evaluation.get().getValue());
        } catch (RuntimeException e) {
            // The language's own exception types are not in NiFi's API.
            throw new ExpressionException(e);
        }
    }
}
