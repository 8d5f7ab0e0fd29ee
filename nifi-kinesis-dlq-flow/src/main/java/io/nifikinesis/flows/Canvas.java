package io.nifikinesis.flows;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.nifikinesis.flows.Settings.Service;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.nifi.components.PortFunction;
import org.apache.nifi.flow.ConnectableComponent;
import org.apache.nifi.flow.ConnectableComponentType;
import org.apache.nifi.flow.ExecutionEngine;
import org.apache.nifi.flow.ExternalControllerServiceReference;
import org.apache.nifi.flow.PortType;
import org.apache.nifi.flow.Position;
import org.apache.nifi.flow.ScheduledState;
import org.apache.nifi.flow.VersionedComponent;
import org.apache.nifi.flow.VersionedConnection;
import org.apache.nifi.flow.VersionedControllerService;
import org.apache.nifi.flow.VersionedFunnel;
import org.apache.nifi.flow.VersionedLabel;
import org.apache.nifi.flow.VersionedParameterContext;
import org.apache.nifi.flow.VersionedPort;
import org.apache.nifi.flow.VersionedProcessGroup;
import org.apache.nifi.flow.VersionedProcessor;
import org.apache.nifi.registry.flow.RegisteredFlowSnapshot;

/**
 * One flow being drawn. Components are placed by their centres, labels by their top left corners.
 *
 * <p>An identifier is derived from the flow's name and the component's. NiFi matches components by it when a user
 * changes version, so renaming a component replaces it, and its state or its queue is lost.
 */
final class Canvas {
    /** What NiFi's Git clients call a flow's outermost group. */
    private static final String GROUP_ID = "flow-contents-group";

    private static final int LABEL_LINE_HEIGHT = 18;
    private static final double LABEL_LETTER_WIDTH = 7.6;
    private static final int LABEL_MARGIN = 15;

    enum Shade {
        TITLE("#dbe9f6"),
        NOTE("#fff7d7"),
        PARKING("#fbe0dc");

        private final String colour;

        Shade(String colour) {
            this.colour = colour;
        }
    }

    private final VersionedProcessGroup group = new VersionedProcessGroup();
    private final Set<Parameter> parameters = EnumSet.noneOf(Parameter.class);
    private final Map<String, ExternalControllerServiceReference> externalServices = new TreeMap<>();
    private final Set<String> ids = new HashSet<>();

    Canvas(String name, String description) {
        group.setIdentifier(GROUP_ID);
        group.setName(name);
        group.setComments(description);
        group.setPosition(new Position(0, 0));
        group.setParameterContextName("nifi-kinesis " + name);
        group.setExecutionEngine(ExecutionEngine.INHERITED);
    }

    String name() {
        return group.getName();
    }

    VersionedProcessor processor(String name, String type, int x, int y, Settings settings) {
        Extension extension = Extension.processor(type);
        VersionedProcessor processor = identify(new VersionedProcessor(), name);
        processor.setPosition(new Position(x - 176, y - 64));
        processor.setType(extension.type());
        processor.setBundle(extension.bundle());
        processor.setScheduledState(ScheduledState.ENABLED);
        processor.setSchedulingStrategy("TIMER_DRIVEN");
        processor.setSchedulingPeriod("0 sec");
        processor.setExecutionNode("ALL");
        processor.setConcurrentlySchedulableTaskCount(1);
        processor.setRunDurationMillis(0L);
        processor.setPenaltyDuration("30 sec");
        processor.setYieldDuration("1 sec");
        processor.setBulletinLevel("WARN");
        processor.setStyle(Map.of());
        processor.setAutoTerminatedRelationships(Set.of());
        settings.applyTo(processor);
        parameters.addAll(settings.parameters());
        group.getProcessors().add(processor);
        return processor;
    }

    Service service(Extension extension, Settings settings) {
        VersionedControllerService service = identify(new VersionedControllerService(), extension.simpleName());
        service.setType(extension.type());
        service.setBundle(extension.bundle());
        service.setScheduledState(ScheduledState.DISABLED);
        service.setBulletinLevel("WARN");
        settings.applyTo(service);
        parameters.addAll(settings.parameters());
        group.getControllerServices().add(service);
        return new Service(service.getIdentifier());
    }

    /** On import, NiFi binds this to a service of the enclosing groups that still has its default name. */
    Service externalService(Extension extension) {
        ExternalControllerServiceReference reference = new ExternalControllerServiceReference();
        reference.setIdentifier(newId(extension.simpleName()));
        reference.setName(extension.simpleName());
        externalServices.put(reference.getIdentifier(), reference);
        return new Service(reference.getIdentifier());
    }

    VersionedPort inputPort(String name, int x, int y) {
        VersionedPort port = port(name, PortType.INPUT_PORT, x, y);
        group.getInputPorts().add(port);
        return port;
    }

    VersionedPort outputPort(String name, int x, int y) {
        VersionedPort port = port(name, PortType.OUTPUT_PORT, x, y);
        group.getOutputPorts().add(port);
        return port;
    }

    /** NiFi's funnels have no names: this one only yields the identifier. */
    VersionedFunnel funnel(String key, int x, int y) {
        VersionedFunnel funnel = new VersionedFunnel();
        funnel.setIdentifier(newId("funnel " + key));
        funnel.setGroupIdentifier(GROUP_ID);
        funnel.setPosition(new Position(x - 24, y - 24));
        group.getFunnels().add(funnel);
        return funnel;
    }

    /** NiFi silently drops the lines that do not fit, so none may wrap. It also needs one line to spare. */
    void label(String key, Shade shade, int x, int y, int width, String text) {
        List<String> lines = text.strip().lines().toList();
        for (String line : lines) {
            checkArgument(
                    line.length() * LABEL_LETTER_WIDTH + LABEL_MARGIN <= width, "Too long for its label: %s", line);
        }
        VersionedLabel label = new VersionedLabel();
        label.setIdentifier(newId("label " + key));
        label.setGroupIdentifier(GROUP_ID);
        label.setPosition(new Position(x, y));
        label.setLabel(text.strip());
        label.setWidth((double) width);
        label.setHeight((double) ((lines.size() + 1) * LABEL_LINE_HEIGHT));
        label.setStyle(new TreeMap<>(Map.of("background-color", shade.colour, "font-size", "14px")));
        group.getLabels().add(label);
    }

    /** A first-in, first-out queue that never expires. A port or a funnel has no relationships to name. */
    @CanIgnoreReturnValue
    VersionedConnection connect(String name, VersionedComponent from, VersionedComponent to, String... relationships) {
        VersionedConnection connection = identify(new VersionedConnection(), name);
        connection.setSource(endpoint(from));
        connection.setDestination(endpoint(to));
        connection.setSelectedRelationships(
                new TreeSet<>(relationships.length == 0 ? List.of("") : List.of(relationships)));
        connection.setPrioritizers(List.of("org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer"));
        connection.setFlowFileExpiration("0 sec");
        connection.setBackPressureObjectThreshold(10_000L);
        connection.setBackPressureDataSizeThreshold("1 GB");
        connection.setLoadBalanceStrategy("DO_NOT_LOAD_BALANCE");
        connection.setLoadBalanceCompression("DO_NOT_COMPRESS");
        connection.setBends(List.of());
        connection.setLabelIndex(0);
        connection.setzIndex(0L);
        group.getConnections().add(connection);
        return connection;
    }

    /** A queue deep enough that good messages keep flowing through a long outage of the place for dead letters. */
    @CanIgnoreReturnValue
    VersionedConnection connectDeep(
            String name, VersionedComponent from, VersionedComponent to, String... relationships) {
        VersionedConnection connection = connect(name, from, to, relationships);
        connection.setBackPressureObjectThreshold(1_000_000L);
        connection.setBackPressureDataSizeThreshold("10 GB");
        return connection;
    }

    RegisteredFlowSnapshot snapshot() {
        VersionedParameterContext context = new VersionedParameterContext();
        context.setName(group.getParameterContextName());
        context.setDescription("The settings of the flow " + name() + ".");
        context.setInheritedParameterContexts(List.of());
        context.setParameters(
                parameters.stream().map(Parameter::definition).collect(Collectors.toCollection(LinkedHashSet::new)));

        RegisteredFlowSnapshot snapshot = new RegisteredFlowSnapshot();
        snapshot.setFlowEncodingVersion("1.0");
        snapshot.setFlowContents(group);
        snapshot.setParameterContexts(Map.of(context.getName(), context));
        snapshot.setExternalControllerServices(externalServices);
        snapshot.setParameterProviders(Map.of());
        return snapshot;
    }

    private VersionedPort port(String name, PortType type, int x, int y) {
        VersionedPort port = identify(new VersionedPort(), name);
        port.setPosition(new Position(x - 120, y - 24));
        port.setType(type);
        port.setPortFunction(PortFunction.STANDARD);
        port.setScheduledState(ScheduledState.ENABLED);
        port.setConcurrentlySchedulableTaskCount(1);
        port.setAllowRemoteAccess(false);
        return port;
    }

    private <T extends VersionedComponent> T identify(T component, String name) {
        component.setIdentifier(newId(component.getClass().getSimpleName() + " " + name));
        component.setGroupIdentifier(GROUP_ID);
        component.setName(name);
        return component;
    }

    private String newId(String key) {
        String id = UUID.nameUUIDFromBytes((name() + "/" + key).getBytes(UTF_8)).toString();
        checkArgument(ids.add(id), "%s has two of %s", name(), key);
        return id;
    }

    private static ConnectableComponent endpoint(VersionedComponent component) {
        ConnectableComponent endpoint = new ConnectableComponent();
        endpoint.setId(component.getIdentifier());
        endpoint.setGroupId(GROUP_ID);
        endpoint.setName(component.getName());
        endpoint.setType(
                ConnectableComponentType.valueOf(component.getComponentType().name()));
        return endpoint;
    }
}
