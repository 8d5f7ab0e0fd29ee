package io.nifikinesis.standins;

import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.Validator;

/** The few shapes of property that the stand-ins have. */
final class Properties {
    private Properties() {}

    static PropertyDescriptor.Builder text(String name, String description) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .addValidator(Validator.VALID);
    }

    static PropertyDescriptor flag(String name, String description) {
        return text(name, description)
                .allowableValues("true", "false")
                .defaultValue("false")
                .build();
    }

    static PropertyDescriptor folder(String description) {
        return text("Folder", description).required(true).build();
    }
}
