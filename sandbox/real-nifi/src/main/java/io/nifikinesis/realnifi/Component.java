package io.nifikinesis.realnifi;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;

/** Something in a flow. It holds only an id: each question goes to NiFi. */
public abstract class Component {
    final NiFi nifi;
    final Rest rest;
    final String path;
    private final String id;

    Component(NiFi nifi, String collection, String id) {
        this.nifi = nifi;
        this.rest = nifi.rest();
        this.path = "/" + collection + "/" + id;
        this.id = id;
    }

    public String id() {
        return id;
    }

    public String name() {
        return entity().at("/component/name").asText();
    }

    /** All that the REST API says about it. */
    public JsonNode entity() {
        return rest.get(path);
    }

    /** Changes fields of the REST API's {@code component}. */
    public void update(Map<String, ?> fields) {
        rest.put(
                path,
                Map.of(
                        "revision",
                        revision(),
                        "component",
                        ImmutableMap.builder().putAll(fields).put("id", id).buildOrThrow()));
    }

    /** Why it cannot run, once NiFi has finished validating it. */
    public List<String> validationErrors() {
        return Patience.await("validation of " + path)
                .until(
                        () -> entity().path("component"),
                        component ->
                                !component.path("validationStatus").asText().equals("VALIDATING"))
                .path("validationErrors")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    public void delete() {
        rest.delete(path + "?version=" + revision().path("version").asLong());
    }

    JsonNode revision() {
        return entity().path("revision");
    }

    void setRunStatus(String state) {
        rest.put(path + "/run-status", Map.of("revision", revision(), "state", state));
    }

    /** NiFi keeps a component's last five bulletins, for five minutes. */
    public List<Bulletin> bulletins() {
        return bulletins("sourceId");
    }

    public void awaitBulletin(String text) {
        Patience.await("a bulletin that says: " + text)
                .until(() -> bulletins().stream()
                        .anyMatch(bulletin -> bulletin.message().contains(text)));
    }

    List<Bulletin> bulletins(String filter) {
        return rest.get("/flow/bulletin-board?" + filter + "=" + id)
                .at("/bulletinBoard/bulletins")
                .valueStream()
                .map(entity -> entity.path("bulletin"))
                .map(bulletin -> new Bulletin(
                        bulletin.path("level").asText(),
                        bulletin.path("sourceName").asText(),
                        bulletin.path("message").asText()))
                .toList();
    }
}
