package io.nifikinesis.testkit;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Passes DynamoDB calls on to an emulator, because a processor has one endpoint for all services. */
final class DynamoDbForwarder extends Handler.Abstract {
    private static final List<String> HEADERS = List.of("Content-Type", "Authorization", "X-Amz-Date", "X-Amz-Target");

    private record Route(URI endpoint, HttpClient client) {}

    private final AtomicReference<@Nullable Route> route = new AtomicReference<>();

    void forwardTo(URI endpoint) {
        close(route.getAndSet(new Route(
                endpoint,
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build())));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback)
            throws IOException, InterruptedException {
        Route to = route.get();
        String target = request.getHeaders().get("X-Amz-Target");
        if (to == null || target == null || !target.startsWith("DynamoDB_")) {
            return false;
        }
        HttpRequest.Builder forwarded = HttpRequest.newBuilder(to.endpoint)
                .POST(HttpRequest.BodyPublishers.ofByteArray(
                        Content.Source.asInputStream(request).readAllBytes()));
        HEADERS.forEach(
                name -> request.getHeaders().getValuesList(name).forEach(value -> forwarded.header(name, value)));
        HttpResponse<byte[]> answer = to.client.send(forwarded.build(), HttpResponse.BodyHandlers.ofByteArray());
        response.setStatus(answer.statusCode());
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/x-amz-json-1.0");
        response.write(true, ByteBuffer.wrap(answer.body()), callback);
        return true;
    }

    @Override
    protected void doStop() throws Exception {
        close(route.getAndSet(null));
        super.doStop();
    }

    private static void close(@Nullable Route old) {
        if (old != null) {
            old.client.shutdownNow();
        }
    }
}
