package io.nifikinesis.testkit;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A registered fan-out consumer, and its latest subscription to each shard. */
final class StreamConsumer {
    final LocalStream stream;
    final String name;
    final String arn;
    final Map<String, Subscription> latest = new ConcurrentHashMap<>();

    private final Instant created;
    private final long activeFromNanos;

    StreamConsumer(LocalStream stream, String name, long now, Duration activation) {
        this.stream = stream;
        this.name = name;
        this.created = Instant.ofEpochMilli(now).truncatedTo(ChronoUnit.SECONDS);
        this.arn = stream.arn() + "/consumer/" + name + ":" + created.getEpochSecond();
        this.activeFromNanos = System.nanoTime() + activation.toNanos();
    }

    boolean isActive() {
        return System.nanoTime() - activeFromNanos >= 0;
    }

    void requireRegistered() {
        if (!equals(stream.registered.get(name))) {
            throw AwsError.RESOURCE_NOT_FOUND.with("Consumer " + arn + " not found.");
        }
    }

    Reply describe() {
        return Reply.of(
                "ConsumerName", name,
                "ConsumerARN", arn,
                "ConsumerStatus", isActive() ? "ACTIVE" : "CREATING",
                "ConsumerCreationTimestamp", created,
                "StreamARN", stream.arn());
    }
}
