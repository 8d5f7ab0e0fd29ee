package io.nifikinesis.fetch;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Throwables;
import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.shards.Position;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.kinesis.KinesisAsyncClient;
import software.amazon.awssdk.services.kinesis.model.SubscribeToShardRequest;
import software.amazon.awssdk.services.kinesis.model.SubscribeToShardResponseHandler;
import software.amazon.eventstream.HeaderValue;
import software.amazon.eventstream.Message;

/**
 * Reads a shard through enhanced fan-out, and subscribes again when Kinesis ends a subscription. An event that waits for
 * the budget stays on the wire, where HTTP/2 holds the sender back. The client must have {@link PushedReply#INTERCEPTOR}.
 */
final class ShardSubscription implements ShardSource {

    private static final String ACTION = "kinesis:SubscribeToShard";
    private static final Duration IDLE_EVENT_INTERVAL = Duration.ofSeconds(5);
    private static final Duration CALL_INTERVAL = Duration.ofSeconds(1);
    private static final int MIN_FRAME_BYTES = 16;
    private static final int MAX_FRAME_BYTES = 25 * 1024 * 1024;

    /** The frame, and the two copies that the decoder makes of its payload. */
    private static final int COPIES_WHILE_DECODING = 3;

    private static final ObjectMapper ERRORS = new ObjectMapper();

    private record Open(PushedReply body, CompletableFuture<Void> call) {}

    private final KinesisAsyncClient kinesis;
    private final FanOutConsumer consumer;
    private final String shardId;
    private final Duration silence;
    private long mayCallAt = System.nanoTime();
    private String action = ACTION;
    private @Nullable Open open;

    ShardSubscription(KinesisAsyncClient kinesis, FanOutConsumer consumer, String shardId, Duration timeout) {
        this.kinesis = kinesis;
        this.consumer = consumer;
        this.shardId = shardId;
        this.silence = timeout.plus(IDLE_EVENT_INTERVAL);
    }

    @Override
    public Page next(Position from, Budget.Claim claim) throws IOException, InterruptedException {
        try {
            while (true) {
                if (open == null) {
                    open = subscribe(from);
                }
                Message frame = readFrame(open.body(), claim);
                if (frame == null) {
                    close();
                } else if (!header(frame, ":message-type").equals("event")) {
                    throw failure(frame);
                } else if (header(frame, ":event-type").equals("SubscribeToShardEvent")) {
                    try (JsonParser parser = PageParser.JSON.createParser(frame.getPayload())) {
                        return PageParser.parse(parser, claim);
                    }
                }
                claim.release();
            }
        } catch (IOException | RuntimeException e) {
            close();
            // An interrupt that lands inside the SDK comes back as a failed call, with the thread's flag cleared.
            Throwables.throwIfInstanceOf(Throwables.getRootCause(e), InterruptedException.class);
            if (AwsFailure.of(e).kind() == AwsFailure.Kind.NOT_FOUND) {
                consumer.lookAgain();
            }
            throw e;
        }
    }

    private Open subscribe(Position from) throws InterruptedException {
        Thread.sleep(Duration.ofNanos(mayCallAt - System.nanoTime()));
        String consumerArn = consumer.awaitArn(called -> action = called);
        action = ACTION;
        mayCallAt = System.nanoTime() + CALL_INTERVAL.toNanos();
        PushedReply body = new PushedReply(silence);
        CompletableFuture<Void> call = kinesis.subscribeToShard(
                SubscribeToShardRequest.builder()
                        .consumerARN(consumerArn)
                        .shardId(shardId)
                        .startingPosition(ShardSource.startingPosition(from))
                        .overrideConfiguration(body::attachTo)
                        .build(),
                SubscribeToShardResponseHandler.builder()
                        .subscriber(event -> {})
                        .build());
        var unused = call.whenComplete((done, cause) -> {
            if (cause != null) {
                body.onError(cause);
            }
        });
        return new Open(body, call);
    }

    /** Null at the subscription's end. */
    private static @Nullable Message readFrame(PushedReply body, Budget.Claim claim)
            throws IOException, InterruptedException {
        ByteBuffer prefix = ByteBuffer.allocate(Integer.BYTES);
        if (!body.fill(prefix)) {
            return null;
        }
        int length = prefix.getInt(0);
        if (length < MIN_FRAME_BYTES || length > MAX_FRAME_BYTES) {
            throw new IOException("The subscription sent a frame of " + length + " bytes");
        }
        claim.spend((long) COPIES_WHILE_DECODING * length);
        ByteBuffer frame = ByteBuffer.allocate(length).putInt(length);
        if (!body.fill(frame)) {
            throw new EOFException("The subscription ended within an event");
        }
        return Message.decode(frame.flip());
    }

    private static AwsServiceException failure(Message frame) throws IOException {
        boolean modelled = header(frame, ":message-type").equals("exception");
        return AwsServiceException.builder()
                .awsErrorDetails(AwsErrorDetails.builder()
                        .errorCode(header(frame, modelled ? ":exception-type" : ":error-code"))
                        .errorMessage(
                                modelled
                                        ? ERRORS.readTree(frame.getPayload())
                                                .path("message")
                                                .asText()
                                        : header(frame, ":error-message"))
                        .build())
                .build();
    }

    private static String header(Message frame, String name) {
        HeaderValue value = frame.getHeaders().get(name);
        return value == null ? "" : value.getString();
    }

    @Override
    public void close() {
        if (open != null) {
            open.body().cancel();
            open.call().cancel(false);
            open = null;
        }
    }

    @Override
    public String action() {
        return action;
    }
}
