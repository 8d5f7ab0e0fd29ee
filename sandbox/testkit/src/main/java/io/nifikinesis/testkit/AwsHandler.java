package io.nifikinesis.testkit;

import java.io.IOException;
import java.time.Duration;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Takes a call through latency, credentials and faults to its operation. */
final class AwsHandler extends Handler.Abstract {
    private final Operations operations;
    private final Conditions conditions;
    private final LocalCredentials credentials;
    private final CallLog log;

    AwsHandler(Operations operations, Conditions conditions, LocalCredentials credentials, CallLog log) {
        this.operations = operations;
        this.conditions = conditions;
        this.credentials = credentials;
        this.log = log;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        Exchange exchange = new Exchange(request, response, conditions);
        Encoding encoding = Encoding.of(request.getHeaders().get(HttpHeader.CONTENT_TYPE));
        try {
            try {
                serve(request, encoding, exchange);
            } catch (Refusal refusal) {
                log.refused(refusal.error());
                exchange.refuse(encoding, refusal);
            }
            callback.succeeded();
        } catch (IOException | InterruptedException e) {
            callback.failed(new Request.Handler.AbortException(e));
        }
        return true;
    }

    private void serve(Request request, Encoding encoding, Exchange exchange) throws IOException, InterruptedException {
        Input input = Input.parse(encoding, Content.Source.asInputStream(request));
        Call call = Operations.describe(Operation.ofTarget(request.getHeaders().get("X-Amz-Target")), input);
        Reply reply;
        Subscription subscription = null;
        try {
            log.started(call);
            travel(call, exchange);
            credentials.check(request.getHeaders(), conditions.now());
            Fault failure = conditions.strike(Fault.Kind.FAIL, call);
            if (failure != null) {
                throw failure.refusal(call);
            }
            if (call.operation() == Operation.SUBSCRIBE_TO_SHARD && exchange.isHttp2()) {
                subscription = operations.subscribe(call, input);
                reply = Reply.EMPTY;
            } else {
                reply = operations.answer(call, input);
            }
        } finally {
            log.ended();
        }
        if (conditions.strike(Fault.Kind.DROP_REPLY, call) != null) {
            throw new IOException("A fault dropped the reply");
        }
        if (subscription != null) {
            subscription.serve(exchange);
        } else {
            exchange.reply(
                    200,
                    encoding.contentType(),
                    encoding.encode(reply),
                    conditions.strike(Fault.Kind.STALL_REPLY, call));
        }
    }

    /** Whatever keeps a call from reaching the service. */
    private void travel(Call call, Exchange exchange) throws IOException, InterruptedException {
        Fault delay = conditions.strike(Fault.Kind.DELAY, call);
        Duration pause = delay == null ? conditions.latency : conditions.latency.plus(delay.pause());
        if (pause.isPositive()) {
            Thread.sleep(pause);
        }
        Fault hold = conditions.strike(Fault.Kind.HOLD, call);
        if (hold != null) {
            exchange.awaitRemoval(hold);
        }
        Fault hang = conditions.strike(Fault.Kind.HANG, call);
        if (hang != null) {
            exchange.awaitRemoval(hang);
            throw new IOException("A fault swallowed the call");
        }
    }
}
