package io.nifikinesis.realnifi;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A running NiFi, as its REST API shows it. Safe to use from many threads. */
public final class NiFi {
    private final URI server;
    private final Rest rest;
    private final Map<String, JsonNode> types = new ConcurrentHashMap<>();

    private NiFi(URI server) {
        this.server = server;
        this.rest = new Rest(server);
    }

    /** Attaches to a NiFi on this machine, such as {@code http://127.0.0.1:8080}. */
    public static NiFi at(URI server) {
        return new NiFi(server);
    }

    public URI ui() {
        return server.resolve("/nifi/");
    }

    /** For calls that this client has no method for. */
    public Rest rest() {
        return rest;
    }

    public Group root() {
        return group(rest.get("/process-groups/root").path("id").asText());
    }

    /** Finds a group by id, such as one that was made through another node. */
    public Group group(String id) {
        return new Group(this, id);
    }

    /** Adds a registry client that serves a folder laid out as for NiFi's Git clients. */
    public Registry addRegistry(Path folder) {
        return new Registry(
                this,
                rest.create(
                        "/controller/registry-clients",
                        Map.of(
                                "name",
                                "Flows " + UUID.randomUUID(),
                                "type",
                                "io.nifikinesis.standins.FolderRegistryClient",
                                "bundle",
                                StandIns.BUNDLE,
                                "properties",
                                Map.of("Folder", folder.toAbsolutePath().toString()))));
    }

    /** Sets how many processors can run at one time. NiFi's default is 10. */
    public void setThreads(int count) {
        JsonNode revision = rest.get("/controller/config").path("revision");
        rest.put(
                "/controller/config",
                Map.of("revision", revision, "component", Map.of("maxTimerDrivenThreadCount", count)));
    }

    /** Heap use, thread counts and so on, summed over the nodes. */
    public JsonNode diagnostics() {
        return rest.get("/system-diagnostics").at("/systemDiagnostics/aggregateSnapshot");
    }

    int processorTypeCount() {
        return rest.get("/flow/processor-types").path("processorTypes").size();
    }

    boolean isReady() {
        try {
            JsonNode cluster = rest.get("/flow/cluster/summary").path("clusterSummary");
            return (!cluster.path("clustered").asBoolean()
                            || cluster.path("connectedToCluster").asBoolean())
                    && rest.get("/process-groups/root").has("id");
        } catch (UncheckedIOException | Rest.RefusedException starting) {
            return false;
        }
    }

    /** Finds a type by its full or simple name. Where stock NiFi has the same simple name, that means ours. */
    JsonNode type(String catalogue, String name) {
        return types.computeIfAbsent(
                name,
                unused -> rest.get("/flow/" + catalogue)
                        .elements()
                        .next()
                        .valueStream()
                        .filter(type -> ("." + type.path("type").asText()).endsWith("." + name))
                        .min(Comparator.comparing(
                                type -> !type.path("type").asText().startsWith("io.nifikinesis.")))
                        .orElseThrow(
                                () -> new IllegalArgumentException("NiFi has no " + name + " among its " + catalogue)));
    }
}
