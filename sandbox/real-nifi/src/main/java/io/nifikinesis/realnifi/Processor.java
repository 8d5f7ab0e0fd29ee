package io.nifikinesis.realnifi;

import static com.google.common.collect.ImmutableMap.toImmutableMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A processor on the canvas. */
public class Processor extends Connectable {
    Processor(Group group, String id) {
        super(group, "PROCESSOR", id);
    }

    /** One step of Verify. The outcome is SUCCESSFUL, FAILED or SKIPPED. */
    public record Verification(String step, String outcome, String explanation) {}

    /** Details and transit URI are empty where the event has none. */
    public record ProvenanceEvent(String type, String details, String transitUri, Map<String, String> attributes) {}

    @CanIgnoreReturnValue
    public Processor set(Map<String, String> properties) {
        return configure(Map.of("properties", properties));
    }

    /** Changes settings, such as {@code penaltyDuration}, {@code retryCount} or {@code bulletinLevel}. */
    @CanIgnoreReturnValue
    public Processor configure(Map<String, ?> settings) {
        update(Map.of("config", settings));
        return this;
    }

    @CanIgnoreReturnValue
    public Processor autoTerminate(String... relationships) {
        return configure(Map.of("autoTerminatedRelationships", List.of(relationships)));
    }

    /** The version of the NAR that it runs from. */
    public String version() {
        return entity().at("/component/bundle/version").asText();
    }

    public void start() {
        setRunStatus("RUNNING");
    }

    /** Stops it, and waits for its last thread. */
    public void stop() {
        setRunStatus("STOPPED");
        Patience.await(path + " to stop")
                .until(() -> entity().at("/status/aggregateSnapshot/activeThreadCount")
                                .asInt()
                        == 0);
    }

    /** The value of one of its counters, which is zero until it is first raised. */
    public long counter(String name) {
        return rest.get("/counters")
                .at("/counters/aggregateSnapshot/counters")
                .valueStream()
                .filter(counter -> counter.path("name").asText().equals(name)
                        && counter.path("context").asText().contains(id()))
                .mapToLong(counter -> counter.path("valueCount").asLong())
                .sum();
    }

    /** Its stored state, up to the 500 entries that NiFi shows. */
    public Map<String, String> state() {
        JsonNode state = rest.get(path + "/state").path("componentState");
        return Stream.of("localState", "clusterState")
                .flatMap(scope -> state.path(scope).path("state").valueStream())
                .collect(toImmutableMap(
                        entry -> entry.path("key").asText(),
                        entry -> entry.path("value").asText(),
                        (local, cluster) -> cluster));
    }

    public void clearState() {
        rest.post(path + "/state/clear-requests", Map.of());
    }

    /** Presses Verify. The processor must be stopped. */
    public List<Verification> verify() {
        Map<String, ?> request = Map.of("componentId", id(), "properties", Map.of(), "attributes", Map.of());
        return rest.submit(path + "/config/verification-requests", Map.of("request", request), "request")
                .path("results")
                .valueStream()
                .map(result -> new Verification(
                        result.path("verificationStepName").asText(),
                        result.path("outcome").asText(),
                        result.path("explanation").asText()))
                .toList();
    }

    /** Its latest thousand provenance events. NiFi indexes them a moment after the commit. */
    public List<ProvenanceEvent> provenance() {
        return search(Map.of("ProcessorID", Map.of("value", id())), 1000);
    }

    /** Its latest events of one type, such as SEND. */
    public List<ProvenanceEvent> events(String type, int most) {
        return search(
                Map.of("ProcessorID", Map.of("value", id()), "EventType", Map.of("value", type)), Math.max(most, 1));
    }

    private List<ProvenanceEvent> search(Map<String, ?> terms, int most) {
        Map<String, ?> query = Map.of("maxResults", most, "summarize", false, "searchTerms", terms);
        return rest.submit("/provenance", Map.of("provenance", Map.of("request", query)), "provenance")
                .at("/results/provenanceEvents")
                .valueStream()
                .map(event -> new ProvenanceEvent(
                        event.path("eventType").asText(),
                        event.path("details").asText(""),
                        event.path("transitUri").asText(""),
                        event.path("attributes")
                                .valueStream()
                                .filter(attribute -> attribute.hasNonNull("value"))
                                .collect(toImmutableMap(
                                        attribute -> attribute.path("name").asText(),
                                        attribute -> attribute.path("value").asText()))))
                .toList();
    }
}
