package io.nifikinesis.realnifi;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/** JSON over HTTP to {@code /nifi-api}, and the conventions that all its resources share. */
public final class Rest {
    static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final URI server;

    Rest(URI server) {
        this.server = server;
    }

    /** NiFi answered with an error status. The message has its explanation. */
    public static final class RefusedException extends RuntimeException {
        RefusedException(String message) {
            super(message);
        }
    }

    public JsonNode get(String path) {
        return parse(download(path));
    }

    public byte[] download(String path) {
        return send(request(path));
    }

    @CanIgnoreReturnValue
    public JsonNode post(String path, Object body) {
        return sendJson("POST", path, body);
    }

    @CanIgnoreReturnValue
    public JsonNode put(String path, Object body) {
        return sendJson("PUT", path, body);
    }

    public void delete(String path) {
        send(request(path).DELETE());
    }

    /** Adds a component to a collection, and returns its id. */
    String create(String collection, Map<String, ?> component) {
        return post(collection, Map.of("revision", Map.of("version", 0), "component", component))
                .path("id")
                .asText();
    }

    JsonNode postForm(String path, Map<String, String> fields) {
        String boundary = UUID.randomUUID().toString();
        StringBuilder form = new StringBuilder();
        fields.forEach((name, value) -> form.append(
                "--%s\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n".formatted(boundary, name, value)));
        form.append("--").append(boundary).append("--\r\n");
        return parse(send(request(path)
                .header("Content-Type", "multipart/form-data; boundary=" + boundary)
                .POST(HttpRequest.BodyPublishers.ofString(form.toString()))));
    }

    /** Submits work that NiFi does in the background, and returns the reply's {@code field} once it is done. */
    @CanIgnoreReturnValue
    JsonNode submit(String collection, Object body, String field) {
        return follow(collection, post(collection, body), field);
    }

    /** Waits for submitted work, which is among that collection. */
    @CanIgnoreReturnValue
    JsonNode follow(String collection, JsonNode reply, String field) {
        JsonNode submitted = reply.path(field);
        String path = collection + "/"
                + submitted
                        .path(submitted.has("requestId") ? "requestId" : "id")
                        .asText();
        JsonNode done = Patience.await(path)
                .until(
                        () -> get(path).path(field),
                        request -> request.path("finished").asBoolean()
                                || request.path("complete").asBoolean());
        delete(path);
        if (done.hasNonNull("failureReason")) {
            throw new RefusedException(
                    collection + " failed: " + done.path("failureReason").asText());
        }
        return done;
    }

    static Map<String, String> strings(JsonNode object) {
        return object.propertyStream()
                .filter(field -> !field.getValue().isNull())
                .collect(toImmutableMap(
                        Map.Entry::getKey, field -> field.getValue().asText()));
    }

    static JsonNode parse(byte[] json) {
        return Io.get(() -> JSON.readTree(json));
    }

    private JsonNode sendJson(String method, String path, Object body) {
        return parse(send(request(path)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofByteArray(Io.get(() -> JSON.writeValueAsBytes(body))))));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(server.resolve("/nifi-api" + path)).timeout(Duration.ofMinutes(2));
    }

    private static byte[] send(HttpRequest.Builder builder) {
        HttpRequest request = builder.build();
        HttpResponse<byte[]> response = Io.get(() -> HTTP.send(request, HttpResponse.BodyHandlers.ofByteArray()));
        if (response.statusCode() >= 300) {
            throw new RefusedException("%s %s gave %d: %s"
                    .formatted(
                            request.method(),
                            request.uri(),
                            response.statusCode(),
                            new String(response.body(), UTF_8)));
        }
        return response.body();
    }
}
