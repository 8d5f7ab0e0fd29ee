package io.nifikinesis.testkit;

import java.io.IOException;
import java.time.Duration;

/** Pushes one shard's records to one consumer. Each write waits for the client's HTTP/2 window. */
final class Subscription {
    private static final int MAX_EVENT_BYTES = 2 * Shard.MIB;

    private final LocalKinesis kinesis;
    private final Conditions conditions;
    private final Call call;
    private final StreamConsumer consumer;
    private final Shard shard;
    private final long startedNanos = System.nanoTime();
    private final Quota bytes = new Quota(2 * Shard.MIB);
    private int position;

    Subscription(
            LocalKinesis kinesis,
            Conditions conditions,
            Call call,
            StreamConsumer consumer,
            Shard shard,
            int position) {
        this.kinesis = kinesis;
        this.conditions = conditions;
        this.call = call;
        this.consumer = consumer;
        this.shard = shard;
        this.position = position;
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - startedNanos);
    }

    void serve(Exchange exchange) throws IOException, InterruptedException {
        consumer.stream.subscriptions.incrementAndGet();
        try {
            exchange.startEvents();
            exchange.send(EventFrames.event("initial-response", Reply.EMPTY));
            push(exchange);
        } catch (Refusal refusal) {
            exchange.send(EventFrames.exception(refusal));
        } finally {
            consumer.stream.subscriptions.decrementAndGet();
        }
    }

    private void push(Exchange exchange) throws IOException, InterruptedException {
        Duration nextIdleEvent = Duration.ZERO;
        while (age().compareTo(kinesis.subscriptionLifetime) < 0) {
            exchange.requireClient();
            Fault silence = conditions.strike(Fault.Kind.SILENCE, call);
            if (silence != null) {
                exchange.awaitRemoval(silence);
            }
            requireCurrent();
            Page page = shard.read(position, KinesisReads.MAX_RECORDS, MAX_EVENT_BYTES, conditions.now());
            if (!page.slots().isEmpty() || page.end() != null || age().compareTo(nextIdleEvent) >= 0) {
                exchange.send(EventFrames.event(
                        "SubscribeToShardEvent", page.reply("ContinuationSequenceNumber", continuation(page))));
                if (page.end() != null) {
                    return;
                }
                position = page.next();
                nextIdleEvent = age().plus(kinesis.idleEventInterval);
                if (conditions.quotas) {
                    bytes.charge(page.bytes());
                    Thread.sleep(bytes.debt());
                }
            }
            shard.awaitNews(position, Exchange.CHECK_INTERVAL);
        }
    }

    /** Lies after the last record and before the next, and advances while the shard is idle. */
    private String continuation(Page page) {
        return shard.numbers.of(
                page.next(), Math.clamp(conditions.now() - shard.created, 1, SequenceNumbers.LAST_TICK - 1));
    }

    private void requireCurrent() {
        Fault broken = conditions.strike(Fault.Kind.BREAK_SUBSCRIPTION, call);
        if (broken != null) {
            throw broken.refusal(call);
        }
        consumer.requireRegistered();
        consumer.stream.shard(shard.id);
        if (!equals(consumer.latest.get(shard.id))) {
            throw AwsError.RESOURCE_IN_USE.with("Another subscription has taken over " + shard.label + ".");
        }
    }
}
