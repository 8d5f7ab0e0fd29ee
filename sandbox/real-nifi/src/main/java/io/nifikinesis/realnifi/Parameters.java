package io.nifikinesis.realnifi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A parameter context. */
public final class Parameters extends Component {
    Parameters(NiFi nifi, String id) {
        super(nifi, "parameter-contexts", id);
    }

    public List<String> names() {
        return with(Map.of()).stream()
                .map(entity -> entity.at("/parameter/name").asText())
                .toList();
    }

    /** Changes values, as the UI does: NiFi stops and starts whatever uses them. */
    public void set(Map<String, String> values) {
        List<JsonNode> changed = with(values).stream()
                .filter(entity ->
                        values.containsKey(entity.at("/parameter/name").asText()))
                .toList();
        request(name(), changed);
    }

    public void rename(String name) {
        request(name, List.of());
    }

    /** A new context with these parameters and other values. Sensitive values do not carry over. */
    Parameters copy(String name, Map<String, String> values) {
        return new Parameters(
                nifi, rest.create("/parameter-contexts", Map.of("name", name, "parameters", with(values))));
    }

    private void request(String name, List<JsonNode> changed) {
        rest.submit(
                path + "/update-requests",
                Map.of(
                        "revision",
                        revision(),
                        "id",
                        id(),
                        "component",
                        Map.of("id", id(), "name", name, "parameters", changed)),
                "request");
    }

    private List<JsonNode> with(Map<String, String> values) {
        Map<String, ObjectNode> parameters = new TreeMap<>();
        for (JsonNode entity : entity().at("/component/parameters")) {
            ObjectNode parameter =
                    entity.withObjectProperty("parameter").retain("name", "description", "sensitive", "value");
            if (parameter.path("sensitive").asBoolean()) {
                parameter.remove("value");
            }
            parameters.put(parameter.path("name").asText(), parameter);
        }
        values.forEach((name, value) -> requireNonNull(
                        parameters.get(name), () -> "No parameter " + name + " among " + parameters.keySet())
                .put("value", value));
        return parameters.values().stream()
                .<JsonNode>map(parameter -> Rest.JSON.createObjectNode().set("parameter", parameter))
                .toList();
    }
}
