package io.nifikinesis.processors.consume;

import static io.nifikinesis.processors.consume.ConsumerRig.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.processors.ConsumeKinesis;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.Operation;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

class FanOutTest extends ReadingContract {

    FanOutTest() {
        consumer.useFanOut();
    }

    @Override
    Operation read() {
        return Operation.SUBSCRIBE_TO_SHARD;
    }

    @ConcurrentTest
    void subscriptionsAreRenewedWithoutAGapOrARepeat() {
        aws.kinesis().setSubscriptionLifetime(Duration.ofMillis(600));
        AtomicInteger written = new AtomicInteger();

        consumer.runUntil(() -> {
            put(written.incrementAndGet(), written.get());
            return aws.calls(read()) >= 4;
        });

        assertThat(consumer.read(written.get())).isEqualTo(numbers(1, written.get()));
        assertThat(consumer.bulletins()).isEmpty();
    }

    @ConcurrentTest
    void aSubscriptionThatBreaksOrGoesSilentIsNamedAndResumed() {
        consumer.set("Communications Timeout", "1 sec");
        put(1, 1);
        consumer.read(1);

        aws.inject(Fault.breakSubscription(AwsError.INTERNAL_FAILURE).times(1));
        consumer.runUntilLogged(FIRST_SHARD, "InternalFailure");
        aws.inject(Fault.silentSubscription().times(1));
        consumer.runUntilLogged(FIRST_SHARD, "silent");
        put(2, 3);

        assertThat(consumer.read(3)).isEqualTo(numbers(1, 3));
    }

    @ConcurrentTest
    void subscriptionsThatAreHeldBackSilenceNoOther() {
        consumer.set("Max Buffered Data", "1 MB");
        consumer.set("Communications Timeout", "5 sec");
        var wide = aws.kinesis().createStream("wide", 16);
        consumer.set("Stream Name", "wide");
        // Second attempts find a connection open, which they could all share.
        aws.inject(Fault.fail(AwsError.RESOURCE_IN_USE).on(read()).times(16));
        consumer.runUntil(() -> wide.openSubscriptions() == 16);

        wide.shardIds().forEach(shardId -> wide.putToShard(shardId, "key", new byte[1_000_000]));
        consumer.runUntil(
                () -> consumer.runner.getFlowFilesForRelationship("success").size() == 16
                        || !consumer.bulletins().isEmpty());

        assertThat(consumer.bulletins()).isEmpty();
    }

    @ConcurrentTest
    void switchingBetweenFanOutAndPollingKeepsThePosition() {
        for (int run = 1; run <= 4; run++) {
            consumer.set("Consumer Type", run % 2 == 0 ? "SHARED_THROUGHPUT" : "ENHANCED_FAN_OUT");
            put(run * 10 - 9, run * 10);
            consumer.read(run * 10);
            consumer.stop();
        }

        assertThat(consumer.lines()).isEqualTo(numbers(1, 40));
    }

    @ConcurrentTest
    void oneConsumerServesEveryStartAndGoesWhenTheProcessorIsDeleted() throws IOException {
        aws.kinesis().setResubscribeInterval(Duration.ZERO);
        for (int run = 1; run <= 25; run++) {
            put(run, run);
            consumer.read(run);
            consumer.stop();
        }
        assertThat(aws.calls(Operation.REGISTER_STREAM_CONSUMER)).isOne();
        assertThat(stream.consumers()).containsExactly("app");

        deleteProcessor();

        assertThat(stream.consumers()).isEmpty();
    }

    @ConcurrentTest
    void aConsumerThatTheUserRegisteredOutlivesTheProcessor() throws IOException {
        consumer.set("Application Name", stream.registerConsumer("theirs"));
        put(1, 1);
        consumer.read(1);
        consumer.stop();

        deleteProcessor();

        assertThat(stream.consumers()).containsExactly("theirs");
    }

    @ConcurrentTest
    void aConsumerThatIsDeregisteredUnderUsIsRegisteredAgain() {
        put(1, 1);
        consumer.read(1);

        stream.deregisterConsumer("app");
        consumer.runUntil(() -> stream.consumers().contains("app"));
        put(2, 2);

        assertThat(consumer.read(2)).isEqualTo(numbers(1, 2));
    }

    @ConcurrentTest
    void terminatingClosesEveryConnectionAndKeepsTheConsumer() throws IOException {
        put(1, 1);
        consumer.read(1);
        consumer.runUntil(() -> !consumer.ledger().consumers().isEmpty());

        ConsumeKinesis processor = (ConsumeKinesis) consumer.runner.getProcessor();
        processor.stopFetching();
        processor.removed(consumer.runner.getProcessContext());

        await().until(() -> aws.openConnections() == 0);
        assertThat(stream.consumers()).containsExactly("app");
    }

    private void deleteProcessor() throws IOException {
        ((ConsumeKinesis) consumer.runner.getProcessor()).removed(consumer.runner.getProcessContext());
    }
}
