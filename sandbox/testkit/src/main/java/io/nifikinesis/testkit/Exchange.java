package io.nifikinesis.testkit;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.eclipse.jetty.http.DateGenerator;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/** One HTTP request and its response, used in blocking style from a virtual thread. */
final class Exchange {
    /** How often a waiting call looks for a removed fault or a client that has left. */
    static final Duration CHECK_INTERVAL = Duration.ofMillis(50);

    private final Request request;
    private final Response response;
    private final Conditions conditions;
    private volatile boolean failed;

    Exchange(Request request, Response response, Conditions conditions) {
        this.request = request;
        this.response = response;
        this.conditions = conditions;
        request.addFailureListener(failure -> failed = true);
    }

    boolean isHttp2() {
        return request.getConnectionMetaData().getHttpVersion() == HttpVersion.HTTP_2;
    }

    /** @param stall a fault that holds back the second half of the body */
    void reply(int status, String contentType, ByteBuffer body, @Nullable Fault stall)
            throws IOException, InterruptedException {
        start(status, contentType);
        response.getHeaders().put(HttpHeader.CONTENT_LENGTH, body.remaining());
        if (stall != null) {
            int half = body.remaining() / 2;
            send(body.slice(0, half));
            awaitRemoval(stall);
            body.position(half);
        }
        Content.Sink.write(response, true, body);
    }

    void refuse(Encoding encoding, Refusal refusal) throws IOException, InterruptedException {
        response.getHeaders().put("x-amzn-ErrorType", refusal.error().type());
        Reply body = Reply.of("__type", refusal.error().type(), "message", refusal.reason());
        reply(refusal.error().status(), encoding.contentType(), encoding.encode(body), null);
    }

    void startEvents() {
        start(200, "application/vnd.amazon.eventstream");
    }

    void send(ByteBuffer part) throws IOException {
        Content.Sink.write(response, false, part);
    }

    private void start(int status, String contentType) {
        response.setStatus(status);
        response.getHeaders()
                .put(HttpHeader.CONTENT_TYPE, contentType)
                .put(HttpHeader.DATE, DateGenerator.formatDate(conditions.now()))
                .put(
                        "x-amzn-RequestId",
                        new UUID(
                                        ThreadLocalRandom.current().nextLong(),
                                        ThreadLocalRandom.current().nextLong())
                                .toString());
    }

    void awaitRemoval(Fault fault) throws IOException, InterruptedException {
        while (!fault.isRemoved()) {
            Thread.sleep(CHECK_INTERVAL);
            requireClient();
        }
    }

    void requireClient() throws IOException {
        EndPoint socket = request.getConnectionMetaData().getConnection().getEndPoint();
        // Jetty does not read an HTTP/1.1 connection during a call, so it would not see the client close it.
        if (failed || !socket.isOpen() || (!isHttp2() && socket.fill(BufferUtil.allocate(1)) < 0)) {
            throw new EOFException("The client has left");
        }
    }
}
