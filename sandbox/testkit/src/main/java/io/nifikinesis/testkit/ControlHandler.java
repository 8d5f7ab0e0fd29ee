package io.nifikinesis.testkit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Lets another process switch and watch the services. {@code POST /control?latency=20&quotas=true} sets the latency in
 * milliseconds and the quotas; it and {@code GET /control} answer with the settings and counts as JSON.
 */
final class ControlHandler extends Handler.Abstract {
    private final Conditions conditions;
    private final LocalKinesis kinesis;
    private final LocalFirehose firehose;
    private final CallLog log;

    ControlHandler(Conditions conditions, LocalKinesis kinesis, LocalFirehose firehose, CallLog log) {
        this.conditions = conditions;
        this.kinesis = kinesis;
        this.firehose = firehose;
        this.log = log;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        if (!Request.getPathInContext(request).equals("/control")) {
            return false;
        }
        try {
            if (request.getMethod().equals("POST")) {
                Request.extractQueryParameters(request)
                        .forEach(field -> set(conditions, field.getName(), field.getValue()));
            }
            response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
            response.write(true, ByteBuffer.wrap(Encoding.JSON.mapper().writeValueAsBytes(status())), callback);
        } catch (IllegalArgumentException e) {
            Response.writeError(request, response, callback, 400, e.getMessage());
        }
        return true;
    }

    static void set(Conditions conditions, String name, String value) {
        if (name.equals("latency") && value.matches("\\d{1,6}")) {
            conditions.latency = Duration.ofMillis(Long.parseLong(value));
        } else if (name.equals("quotas") && value.matches("true|false")) {
            conditions.quotas = Boolean.parseBoolean(value);
        } else {
            throw new IllegalArgumentException(
                    "Expected latency=MILLISECONDS or quotas=true|false, not " + name + "=" + value);
        }
    }

    private ObjectNode status() {
        ObjectNode status = Encoding.JSON
                .mapper()
                .createObjectNode()
                .put("latency", conditions.latency.toMillis())
                .put("quotas", conditions.quotas)
                .put("acceptedEntries", conditions.acceptedEntries.sum())
                .put("rejectedEntries", conditions.rejectedEntries.sum());
        ObjectNode calls = status.putObject("calls");
        for (Operation operation : Operation.values()) {
            calls.put(operation.apiName(), log.count(operation::equals, shardId -> true));
        }
        ObjectNode streams = status.putObject("streams");
        kinesis.streams().forEach(stream -> streams.put(stream.name(), stream.recordCount()));
        ObjectNode deliveryStreams = status.putObject("deliveryStreams");
        firehose.deliveryStreams().forEach(stream -> deliveryStreams.put(stream.name(), stream.recordCount()));
        return status;
    }
}
