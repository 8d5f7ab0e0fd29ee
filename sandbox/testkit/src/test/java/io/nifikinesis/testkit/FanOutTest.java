package io.nifikinesis.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.reactivestreams.Subscriber;
import software.amazon.awssdk.services.kinesis.KinesisAsyncClient;
import software.amazon.awssdk.services.kinesis.model.ChildShard;
import software.amazon.awssdk.services.kinesis.model.ConsumerStatus;
import software.amazon.awssdk.services.kinesis.model.KmsDisabledException;
import software.amazon.awssdk.services.kinesis.model.ResourceInUseException;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;
import software.amazon.awssdk.services.kinesis.model.StartingPosition;
import software.amazon.awssdk.services.kinesis.model.SubscribeToShardEvent;
import software.amazon.awssdk.services.kinesis.model.SubscribeToShardEventStream;
import software.amazon.awssdk.services.kinesis.model.SubscribeToShardResponseHandler;

class FanOutTest {
    private static final StartingPosition OLDEST =
            StartingPosition.builder().type(ShardIteratorType.TRIM_HORIZON).build();

    private final LocalAws aws = LocalAws.start();
    private final KinesisAsyncClient client = Clients.local(KinesisAsyncClient.builder(), aws.endpoint());
    private final LocalStream stream = aws.kinesis().createStream("events", 1);
    private final String shard = stream.openShardIds().getFirst();
    private final String consumer = stream.registerConsumer("app");

    @AfterEach
    void close() {
        aws.close();
        // Netty's shutdown waits out a quiet period that no test needs to share.
        Thread.ofVirtual().start(client::close);
    }

    @Test
    void pushesRecordsAsTheyArriveAndEndsWithTheChildren() {
        stream.put("k", "before");
        Listener listener = new Listener(OLDEST, Long.MAX_VALUE);
        assertThat(texts(listener.next())).containsExactly("before");

        StoredRecord stored = stream.put("k", "after");
        SubscribeToShardEvent event = listener.next();
        assertThat(event.records()).singleElement().satisfies(record -> {
            assertThat(record.sequenceNumber()).isEqualTo(stored.sequenceNumber());
            assertThat(record.approximateArrivalTimestamp()).isEqualTo(stored.arrival());
        });

        List<String> children = stream.split(shard);
        SubscribeToShardEvent last = listener.next();
        assertThat(last.continuationSequenceNumber()).isNull();
        assertThat(last.childShards()).extracting(ChildShard::shardId).isEqualTo(children);
        assertThat(listener.done).succeedsWithin(Duration.ofSeconds(20));
    }

    @Test
    void anIdleContinuationAdvancesAndResumesWithoutGapOrRepeat() {
        aws.kinesis().setIdleEventInterval(Duration.ofMillis(10));
        aws.kinesis().setResubscribeInterval(Duration.ZERO);
        stream.put("k", "1");
        Listener first = new Listener(OLDEST, Long.MAX_VALUE);
        String earlier = first.next().continuationSequenceNumber();
        String later = first.next().continuationSequenceNumber();
        assertThat(new BigInteger(later)).isGreaterThan(new BigInteger(earlier));
        aws.kinesis().setSubscriptionLifetime(Duration.ZERO);
        assertThat(first.done).succeedsWithin(Duration.ofSeconds(20));

        aws.kinesis().setSubscriptionLifetime(Duration.ofMinutes(5));
        stream.put("k", "2");
        Listener second = new Listener(
                StartingPosition.builder()
                        .type(ShardIteratorType.AFTER_SEQUENCE_NUMBER)
                        .sequenceNumber(later)
                        .build(),
                1);
        assertThat(texts(second.next())).containsExactly("2");
    }

    @Test
    void aSecondSubscriptionIsRefusedAtFirstAndTakesOverLater() {
        aws.kinesis().setResubscribeInterval(Duration.ofMinutes(1));
        Listener first = new Listener(OLDEST, Long.MAX_VALUE);
        first.next();
        assertThatThrownBy(new Listener(OLDEST, 1).done::join).hasCauseInstanceOf(ResourceInUseException.class);

        aws.kinesis().setResubscribeInterval(Duration.ZERO);
        new Listener(OLDEST, Long.MAX_VALUE).next();
        assertThatThrownBy(first.done::join).hasCauseInstanceOf(ResourceInUseException.class);
    }

    @Test
    void aSubscriberThatAsksForNoMoreHoldsTheServiceBack() {
        byte[] large = new byte[1_000_000];
        IntStream.range(0, 16).forEach(i -> stream.put("k", large));
        stream.split(shard);
        Listener listener = new Listener(OLDEST, 1);
        int received = listener.next().records().size();
        await().during(Duration.ofMillis(300)).until(() -> stream.openSubscriptions() == 1);

        listener.demand.join().request(Long.MAX_VALUE);
        while (received < 16) {
            received += listener.next().records().size();
        }
        assertThat(listener.done).succeedsWithin(Duration.ofSeconds(20));
    }

    @Test
    void aCancelledSubscriptionIsClosed() {
        Listener listener = new Listener(OLDEST, Long.MAX_VALUE);
        listener.next();
        assertThat(stream.openSubscriptions()).isOne();
        listener.demand.join().cancel();
        await().until(() -> stream.openSubscriptions() == 0);
    }

    @Test
    void aSubscriptionCanGoSilentAndCanBreak() {
        Fault silence = aws.inject(Fault.silentSubscription().shard(shard));
        stream.put("k", "1");
        Listener listener = new Listener(OLDEST, Long.MAX_VALUE);
        await().until(() -> silence.hits() == 1);
        assertThat(listener.events).isEmpty();
        silence.remove();
        assertThat(texts(listener.next())).containsExactly("1");

        aws.inject(Fault.breakSubscription(AwsError.KMS_DISABLED));
        assertThatThrownBy(listener.done::join).hasCauseInstanceOf(KmsDisabledException.class);
    }

    @Test
    void aConsumerIsRegisteredOnceAndBecomesActive() {
        var registered = client.registerStreamConsumer(
                        r -> r.streamARN(stream.arn()).consumerName("new"))
                .join()
                .consumer();
        assertThat(registered.consumerStatus()).isEqualTo(ConsumerStatus.CREATING);
        assertThatThrownBy(client.registerStreamConsumer(
                        r -> r.streamARN(stream.arn()).consumerName("new"))::join)
                .hasCauseInstanceOf(ResourceInUseException.class);
        await().until(() -> client.describeStreamConsumer(r -> r.consumerARN(registered.consumerARN()))
                        .join()
                        .consumerDescription()
                        .consumerStatus()
                == ConsumerStatus.ACTIVE);
        assertThat(client.listStreamConsumers(r -> r.streamARN(stream.arn()))
                        .join()
                        .consumers())
                .hasSize(2);

        client.deregisterStreamConsumer(r -> r.streamARN(stream.arn()).consumerName("new"))
                .join();
        assertThat(stream.consumers()).containsExactly("app");
    }

    private static List<String> texts(SubscribeToShardEvent event) {
        return event.records().stream()
                .map(record -> record.data().asUtf8String())
                .toList();
    }

    private final class Listener implements Subscriber<SubscribeToShardEventStream> {
        final BlockingQueue<SubscribeToShardEvent> events = new LinkedBlockingQueue<>();
        final CompletableFuture<org.reactivestreams.Subscription> demand = new CompletableFuture<>();
        final CompletableFuture<Void> done;
        private final long wanted;

        Listener(StartingPosition start, long wanted) {
            this.wanted = wanted;
            done = client.subscribeToShard(
                    request -> request.consumerARN(consumer).shardId(shard).startingPosition(start),
                    SubscribeToShardResponseHandler.builder()
                            .subscriber(() -> this)
                            .build());
        }

        @CanIgnoreReturnValue
        SubscribeToShardEvent next() {
            return await().pollInterval(Duration.ofMillis(5)).until(events::poll, Objects::nonNull);
        }

        @Override
        public void onSubscribe(org.reactivestreams.Subscription subscription) {
            demand.complete(subscription);
            subscription.request(wanted);
        }

        @Override
        public void onNext(SubscribeToShardEventStream event) {
            events.add((SubscribeToShardEvent) event);
        }

        @Override
        public void onError(Throwable failure) {}

        @Override
        public void onComplete() {}
    }
}
