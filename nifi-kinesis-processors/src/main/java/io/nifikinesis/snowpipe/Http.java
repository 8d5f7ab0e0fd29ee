package io.nifikinesis.snowpipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.nifikinesis.aws.AwsSettings.HttpProxy;
import io.nifikinesis.snowpipe.SnowpipeException.Kind;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.util.Base64;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes one call. TLS is verified against the JVM's trust store, and redirects are not followed. */
final class Http implements AutoCloseable {

    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client;
    private final @Nullable HttpProxy proxy;

    Http(@Nullable HttpProxy proxy) {
        HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        if (proxy != null) {
            builder.proxy(ProxySelector.of(InetSocketAddress.createUnresolved(proxy.host(), proxy.port())));
        }
        this.client = builder.build();
        this.proxy = proxy;
    }

    /** {@code call} completes the words "Cannot ..." of an error message. */
    HttpResponse<String> send(String call, HttpRequest.Builder builder, String bearer, Patience patience)
            throws SnowpipeException {
        patience.checkNotStopped();
        HttpRequest request = withIdentity(builder, bearer).build();
        CompletableFuture<HttpResponse<String>> reply = client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
        try {
            patience.awaitDone(reply, patience.timeout());
            return switch (reply.state()) {
                case SUCCESS -> successful(call, reply.resultNow());
                case FAILED -> throw noAnswer(call, request, reply.exceptionNow());
                case RUNNING, CANCELLED -> throw noAnswer(call, request, new HttpTimeoutException("timed out"));
            };
        } finally {
            reply.cancel(true);
        }
    }

    /** A body that is not JSON, such as a gateway's page, has no fields. */
    static JsonNode json(String body) {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    private HttpRequest.Builder withIdentity(HttpRequest.Builder request, String bearer) throws SnowpipeException {
        // The JDK would refuse such a header with a message that quotes it.
        if (!bearer.matches("\\p{Graph}+")) {
            throw new SnowpipeException(
                    Kind.UNAUTHENTICATED, "MALFORMED_TOKEN", "Cannot sign in: the token is empty or malformed.");
        }
        // Not an Authenticator: with one, Java 21 drops the Authorization header.
        if (proxy != null && proxy.user() != null) {
            byte[] login = (proxy.user() + ":" + Objects.toString(proxy.password(), "")).getBytes(UTF_8);
            request.setHeader(
                    "Proxy-Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        }
        return request.setHeader("Authorization", "Bearer " + bearer)
                .setHeader("Accept", "application/json")
                .setHeader("User-Agent", "nifi-kinesis");
    }

    private static HttpResponse<String> successful(String call, HttpResponse<String> response)
            throws SnowpipeException {
        if (response.statusCode() != 200) {
            String code =
                    json(Objects.toString(response.body(), "")).path("code").asText();
            throw SnowpipeException.answered(call, response.statusCode(), code);
        }
        return response;
    }

    private static SnowpipeException noAnswer(String call, HttpRequest request, Throwable cause) {
        return new SnowpipeException(
                Kind.TRANSIENT,
                "NO_ANSWER",
                "Cannot %s: no answer from %s (%s). Check 'Account', the network, the proxy and the JVM's trust store."
                        .formatted(call, request.uri().getHost(), cause),
                cause);
    }

    @Override
    public void close() {
        client.shutdownNow();
    }
}
