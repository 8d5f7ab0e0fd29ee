package io.nifikinesis.realnifi;

import static com.google.common.collect.MoreCollectors.toOptional;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.MoreFiles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.hamcrest.Matchers;

/** A process group: build a flow in it, find the parts of an imported one, and run it. */
public final class Group extends Component {
    private final AtomicInteger placed = new AtomicInteger();

    Group(NiFi nifi, String id) {
        super(nifi, "process-groups", id);
    }

    public URI ui() {
        return nifi.ui().resolve("#/process-groups/" + id());
    }

    public Group addGroup(String name) {
        return nifi.group(add("process-groups", Map.of("name", name)));
    }

    /** Uploads a flow definition, with {@link StandIns} swapped in. */
    public Group upload(Path flow) {
        Map<String, Integer> position = nextPosition();
        String name = MoreFiles.getNameWithoutExtension(flow);
        return nifi.group(rest.postForm(
                        path + "/process-groups/upload",
                        Map.of(
                                "groupName", name,
                                "positionX", String.valueOf(position.get("x")),
                                "positionY", String.valueOf(position.get("y")),
                                "clientId", "sandbox",
                                "file", StandIns.swapInto(flow)))
                .path("id")
                .asText());
    }

    /** Also gives it a copy of its parameter context with these values, so many copies can run side by side. */
    public Group upload(Path flow, Map<String, String> parameters) {
        Group group = upload(flow);
        Parameters own = group.parameters().copy(group.name() + " " + group.id(), parameters);
        group.update(Map.of("parameterContext", Map.of("id", own.id())));
        return group;
    }

    /** The type is a class name, simple or full. A service is named in a property by its {@link #id()}. */
    public Processor addProcessor(String type, Map<String, String> properties) {
        return new Processor(this, addProcessorWith(type, Map.of("properties", properties)));
    }

    public Service addService(String type, Map<String, String> properties) {
        JsonNode found = nifi.type("controller-service-types", type);
        return new Service(
                nifi,
                rest.create(
                        path + "/controller-services",
                        Map.of("type", found.path("type"), "bundle", found.path("bundle"), "properties", properties)));
    }

    /** A credentials service for the local AWS services, under the name that the real one has by default. */
    public Service addCredentials() {
        Service service = addService(
                StandIns.CREDENTIALS_SERVICE,
                Map.of("Access Key", StandIns.ACCESS_KEY, "Secret Key", StandIns.SECRET_KEY));
        service.update(Map.of("name", "AWSCredentialsProviderControllerService"));
        return service;
    }

    /** The folder is made if it is missing, and must be this feed's alone. */
    public Feed addFeed(Path folder) {
        return new Feed(this, addProcessorOn("FeedFlowFiles", folder), folder);
    }

    /** For a cluster: one processor, which each node feeds from a folder in its own home. */
    public List<Feed> addFeeds(List<Node> nodes) {
        Path relative = Path.of("feed-" + UUID.randomUUID());
        nodes.forEach(node -> Io.empty(node.home().resolve(relative)));
        String id = addProcessorAt("FeedFlowFiles", relative);
        return nodes.stream()
                .map(node -> new Feed(this, id, node.home().resolve(relative)))
                .toList();
    }

    /** The folder is made if it is missing, and must be this capture's alone. */
    public Capture addCapture(Path folder) {
        return new Capture(this, addProcessorOn("CaptureFlowFiles", folder), folder);
    }

    /** A processor that drops all it gets, and raises its counters {@code FlowFiles}, {@code Bytes} and {@code Records}. */
    public Processor addCounter() {
        return addProcessor("CountFlowFiles", Map.of());
    }

    public Connectable addFunnel() {
        return new Connectable(this, "FUNNEL", add("funnels", Map.of()));
    }

    /** Connects two things, first in, first out. A port or a funnel has no relationships to name. */
    @CanIgnoreReturnValue
    public Connection connect(Connectable from, Connectable to, String... relationships) {
        return new Connection(
                nifi,
                rest.create(
                        path + "/connections",
                        Map.of(
                                "source", from.endpoint(),
                                "destination", to.endpoint(),
                                "selectedRelationships", List.of(relationships),
                                "prioritizers", List.of("org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer"))));
    }

    public Group group(String name) {
        return nifi.group(find("processGroups", name));
    }

    public Processor processor(String name) {
        return new Processor(this, find("processors", name));
    }

    public Connectable inputPort(String name) {
        return new Connectable(this, "INPUT_PORT", find("inputPorts", name));
    }

    public Connectable outputPort(String name) {
        return new Connectable(this, "OUTPUT_PORT", find("outputPorts", name));
    }

    public Connection connection(String name) {
        return new Connection(nifi, find("connections", name));
    }

    public Parameters parameters() {
        return new Parameters(nifi, entity().at("/parameterContext/id").asText());
    }

    /** Enables the services, then starts all in it and below it. Fails with the reasons if a processor is invalid. */
    public void start() {
        enableServices();
        Patience.await("the processors of " + path + " to be valid").until(this::validationErrors, Matchers.empty());
        schedule("RUNNING");
    }

    /** Runs it in the stateless engine, which enables the services itself. */
    public void startStateless() {
        if (!entity().at("/component/executionEngine").asText().equals("STATELESS")) {
            update(Map.of("executionEngine", "STATELESS"));
        }
        schedule("RUNNING");
    }

    /** Stops a stateless group, and waits until its services are disabled too. */
    public void stopStateless() {
        stop();
        Patience.await(path + " to stop")
                .until(() -> entity().at("/component/statelessGroupScheduledState")
                        .asText()
                        .equals("STOPPED"));
    }

    public void enableServices() {
        // A request passes over services that NiFi is still validating, so it is repeated.
        Patience.await("the services of " + path + " to be enabled")
                .until(
                        () -> {
                            rest.put("/flow" + path + "/controller-services", Map.of("id", id(), "state", "ENABLED"));
                            return rest.get(
                                            "/flow" + path
                                                    + "/controller-services?includeAncestorGroups=false&includeDescendantGroups=true&includeReferencingComponents=false")
                                    .path("controllerServices")
                                    .valueStream()
                                    .map(entity -> entity.path("component"))
                                    .filter(service ->
                                            !service.path("state").asText().equals("ENABLED")
                                                    && !service.path("validationStatus")
                                                            .asText()
                                                            .equals("INVALID"))
                                    .map(service -> service.path("name").asText())
                                    .toList();
                        },
                        Matchers.empty());
    }

    /** Stops all in it and below it, and waits for the last thread. */
    public void stop() {
        schedule("STOPPED");
        Patience.await(path + " to stop")
                .until(() -> status().path("activeThreadCount").asInt() == 0);
    }

    /** The reasons why processors in it or below it cannot run, each after its processor's name. */
    @Override
    public List<String> validationErrors() {
        return rest.get(path + "/processors?includeDescendantGroups=true")
                .path("processors")
                .valueStream()
                .map(entity -> entity.path("component"))
                .flatMap(processor -> (processor
                                        .path("validationStatus")
                                        .asText()
                                        .equals("VALIDATING")
                                ? Stream.of("still validating")
                                : processor
                                        .path("validationErrors")
                                        .valueStream()
                                        .map(JsonNode::asText))
                        .map(error -> processor.path("name").asText() + ": " + error))
                .toList();
    }

    /** How many FlowFiles wait in it and below it. */
    public int queued() {
        return status().path("flowFilesQueued").asInt();
    }

    /** The bulletins of its own components. */
    @Override
    public List<Bulletin> bulletins() {
        return bulletins("groupId");
    }

    /** UP_TO_DATE, LOCALLY_MODIFIED, STALE and so on, for a group that came from a registry. */
    public String versionState() {
        return rest.get("/versions" + path)
                .at("/versionControlInformation/state")
                .asText();
    }

    /** How it differs from the version that it came from. */
    public List<String> localChanges() {
        return rest.get(path + "/local-modifications").findValuesAsText("difference");
    }

    Map<String, Integer> nextPosition() {
        int index = placed.getAndIncrement();
        return Map.of("x", index % 3 * 650, "y", index / 3 * 300);
    }

    private String add(String collection, Map<String, ?> component) {
        return rest.create(
                path + "/" + collection,
                ImmutableMap.<String, Object>builder()
                        .putAll(component)
                        .put("position", nextPosition())
                        .buildOrThrow());
    }

    private String addProcessorOn(String type, Path folder) {
        Io.empty(folder);
        return addProcessorAt(type, folder.toAbsolutePath());
    }

    private String addProcessorAt(String type, Path folder) {
        return addProcessorWith(
                type, Map.of("properties", Map.of("Folder", folder.toString()), "yieldDuration", "100 ms"));
    }

    private String addProcessorWith(String type, Map<String, ?> config) {
        JsonNode found = nifi.type("processor-types", type);
        return add("processors", Map.of("type", found.path("type"), "bundle", found.path("bundle"), "config", config));
    }

    private String find(String kind, String name) {
        return rest.get("/flow" + path)
                .at("/processGroupFlow/flow/" + kind)
                .valueStream()
                .filter(entity -> entity.at("/component/name").asText().equals(name))
                .map(entity -> entity.path("id").asText())
                .collect(toOptional())
                .orElseThrow(() ->
                        new IllegalArgumentException("None of the " + kind + " of " + name() + " is named " + name));
    }

    private void schedule(String state) {
        rest.put("/flow" + path, Map.of("id", id(), "state", state));
    }

    private JsonNode status() {
        return entity().at("/status/aggregateSnapshot");
    }
}
