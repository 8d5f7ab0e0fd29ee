package io.nifikinesis.processors;

import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;

/** Reads the values of properties. */
public final class PropertyValues {
    private PropertyValues() {}

    public static boolean is(PropertyContext context, PropertyDescriptor property, AllowableValue value) {
        return value.getValue().equals(context.getProperty(property).getValue());
    }
}
