package io.nifikinesis.flows;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.nifi.flow.VersionedConfigurableExtension;
import org.apache.nifi.flow.VersionedPropertyDescriptor;

/** The properties of a processor or a controller service. Those left out keep their defaults. */
final class Settings {
    /** A controller service, in this flow or outside it. */
    record Service(String id) {}

    private final Map<String, String> values = new TreeMap<>();
    private final Map<String, VersionedPropertyDescriptor> descriptors = new TreeMap<>();
    private final Set<Parameter> parameters = EnumSet.noneOf(Parameter.class);

    @CanIgnoreReturnValue
    Settings set(String property, String value) {
        describe(property, value);
        return this;
    }

    @CanIgnoreReturnValue
    Settings set(String property, Parameter parameter) {
        describe(property, parameter.reference()).setSensitive(parameter.isSensitive());
        parameters.add(parameter);
        return this;
    }

    @CanIgnoreReturnValue
    Settings set(String property, Service service) {
        describe(property, service.id()).setIdentifiesControllerService(true);
        return this;
    }

    Set<Parameter> parameters() {
        return parameters;
    }

    void applyTo(VersionedConfigurableExtension component) {
        component.setProperties(values);
        component.setPropertyDescriptors(descriptors);
    }

    private VersionedPropertyDescriptor describe(String property, String value) {
        VersionedPropertyDescriptor descriptor = new VersionedPropertyDescriptor();
        descriptor.setName(property);
        descriptors.put(property, descriptor);
        values.put(property, value);
        return descriptor;
    }
}
