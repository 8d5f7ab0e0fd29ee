package io.nifikinesis.fetch;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.reactivestreams.Publisher;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/**
 * Takes the body of one subscription from under the SDK, for blocking reads. The SDK would keep a 2 MiB buffer for each
 * shard, and decode an event before its size could be charged to the budget.
 */
final class PushedReply implements Subscriber<ByteBuffer> {

    private static final ExecutionAttribute<PushedReply> ATTRIBUTE =
            new ExecutionAttribute<>(PushedReply.class.getName());

    static final ExecutionInterceptor INTERCEPTOR = new ExecutionInterceptor() {
        @Override
        public Optional<Publisher<ByteBuffer>> modifyAsyncHttpResponseContent(
                Context.ModifyHttpResponse context, ExecutionAttributes attributes) {
            PushedReply reply = attributes.getAttribute(ATTRIBUTE);
            // The SDK also calls this for the headers alone, with no body.
            if (reply == null
                    || !context.httpResponse().isSuccessful()
                    || context.responsePublisher().isEmpty()) {
                return context.responsePublisher();
            }
            context.responsePublisher().get().subscribe(reply);
            return Optional.of(SdkPublisher.fromIterable(List.of()));
        }
    };

    private sealed interface Signal {}

    private record Data(ByteBuffer bytes) implements Signal {}

    private record Failed(Throwable cause) implements Signal {}

    private record Ended() implements Signal {}

    private final BlockingQueue<Signal> signals = new LinkedBlockingQueue<>();
    private final CompletableFuture<Subscription> flow = new CompletableFuture<>();
    private final Duration silence;
    private ByteBuffer unread = ByteBuffer.allocate(0);

    PushedReply(Duration silence) {
        this.silence = silence;
    }

    void attachTo(AwsRequestOverrideConfiguration.Builder request) {
        request.putExecutionAttribute(ATTRIBUTE, this);
    }

    /** Fills the buffer. False if the body ended first. */
    boolean fill(ByteBuffer buffer) throws IOException, InterruptedException {
        while (buffer.hasRemaining()) {
            if (!unread.hasRemaining()) {
                switch (signals.poll(silence.toNanos(), TimeUnit.NANOSECONDS)) {
                    case null ->
                        throw new SocketTimeoutException(
                                "The subscription was silent for " + silence.toSeconds() + " s");
                    case Failed(Throwable cause) -> throw new IOException(cause);
                    case Ended ended -> {
                        return false;
                    }
                    case Data(ByteBuffer bytes) -> {
                        unread = bytes;
                        flow.join().request(1);
                    }
                }
            }
            int count = Math.min(unread.remaining(), buffer.remaining());
            buffer.put(unread.slice(unread.position(), count));
            unread.position(unread.position() + count);
        }
        return true;
    }

    /** Also cancels a body that has yet to begin. */
    void cancel() {
        var unused = flow.thenAccept(Subscription::cancel);
    }

    @Override
    public void onSubscribe(Subscription subscription) {
        subscription.request(1);
        flow.complete(subscription);
    }

    @Override
    public void onNext(ByteBuffer bytes) {
        signals.add(new Data(bytes));
    }

    @Override
    public void onError(Throwable cause) {
        signals.add(new Failed(cause));
    }

    @Override
    public void onComplete() {
        signals.add(new Ended());
    }
}
