package io.nifikinesis.fetch;

import io.nifikinesis.aws.Pasted;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.ConsumerDescription;
import software.amazon.awssdk.services.kinesis.model.ConsumerStatus;
import software.amazon.awssdk.services.kinesis.model.ResourceInUseException;
import software.amazon.awssdk.services.kinesis.model.ResourceNotFoundException;

/** The registered consumer that all of a node's subscriptions use: found by its name or ARN, or else registered. */
public final class FanOutConsumer {

    public static final String DESCRIBE = "kinesis:DescribeStreamConsumer";
    public static final String REGISTER = "kinesis:RegisterStreamConsumer";

    private static final Pattern NAME_OR_ARN =
            Pattern.compile("[a-zA-Z0-9_.-]{1,128}|arn:aws[a-z-]*:kinesis:\\S+/consumer/[a-zA-Z0-9_.-]+:\\d+");
    private static final Duration CALL_INTERVAL = Duration.ofMillis(500);

    private final KinesisClient kinesis;
    private final String streamArn;
    private final String nameOrArn;
    private final Map<String, String> registered = new ConcurrentHashMap<>();
    private final ReentrantLock lookingUp = new ReentrantLock();
    private long mayCallAt = System.nanoTime();
    private volatile @Nullable String arn;

    public FanOutConsumer(KinesisClient kinesis, String streamArn, String nameOrArn) {
        this.kinesis = kinesis;
        this.streamArn = streamArn;
        this.nameOrArn = nameOrArn;
    }

    /** Throws IllegalArgumentException if the text is neither a consumer name nor a consumer ARN. */
    public static String parse(String text) {
        String trimmed = Pasted.trim(text);
        if (!NAME_OR_ARN.matcher(trimmed).matches()) {
            throw new IllegalArgumentException(
                    "it must be a consumer name (1 to 128 letters, digits, '_', '.' or '-') or a consumer's ARN");
        }
        return trimmed;
    }

    /** Null if no consumer has the name, so that one would be registered. */
    public @Nullable ConsumerDescription find() {
        if (nameOrArn.startsWith("arn:")) {
            ConsumerDescription found = kinesis.describeStreamConsumer(request -> request.consumerARN(nameOrArn))
                    .consumerDescription();
            if (!found.streamARN().equals(streamArn)) {
                throw new IllegalArgumentException(
                        "The consumer in 'Application Name' belongs to " + found.streamARN());
            }
            return found;
        }
        try {
            return kinesis.describeStreamConsumer(
                            request -> request.streamARN(streamArn).consumerName(nameOrArn))
                    .consumerDescription();
        } catch (ResourceNotFoundException e) {
            return null;
        }
    }

    /** Waits until the consumer is active, and names each IAM action before it is used. */
    String awaitArn(Consumer<String> calling) throws InterruptedException {
        lookingUp.lockInterruptibly();
        try {
            String active = arn;
            while (active == null) {
                Thread.sleep(Duration.ofNanos(mayCallAt - System.nanoTime()));
                mayCallAt = System.nanoTime() + CALL_INTERVAL.toNanos();
                calling.accept(DESCRIBE);
                ConsumerDescription found = find();
                if (found == null) {
                    calling.accept(REGISTER);
                    register();
                } else if (found.consumerStatus() == ConsumerStatus.ACTIVE) {
                    active = found.consumerARN();
                    arn = active;
                }
            }
            return active;
        } finally {
            lookingUp.unlock();
        }
    }

    private void register() {
        try {
            registered.put(
                    nameOrArn,
                    kinesis.registerStreamConsumer(
                                    request -> request.streamARN(streamArn).consumerName(nameOrArn))
                            .consumer()
                            .consumerARN());
        } catch (ResourceInUseException e) {
            // Another node was first; the next look-up finds its consumer.
        }
    }

    /** The consumer may have been deregistered. */
    void lookAgain() {
        arn = null;
    }

    /** What this node registered itself: ARNs by name. */
    Map<String, String> registered() {
        return Map.copyOf(registered);
    }
}
