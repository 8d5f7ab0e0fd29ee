package io.nifikinesis.processors.consume;

import static io.nifikinesis.processors.consume.ConsumerRig.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.shards.Position;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.nifi.components.state.Scope;

/** What holds for polling and for fan-out alike. */
abstract class ReadingContract extends ConsumerTestBase {

    /** The call that brings records. */
    abstract Operation read();

    @ConcurrentTest
    void stopAndStartRepeatsNothing() {
        put(1, 100);
        consumer.read(100);
        consumer.stop();
        put(101, 150);

        assertThat(consumer.read(150)).isEqualTo(numbers(1, 150));
        consumer.runUntilLogged("from its stored checkpoints");
        assertThat(consumer.bulletins()).isEmpty();
    }

    @ConcurrentTest
    void aKeyKeepsItsOrderThroughASplitAndAMergeWhileParentsAreSlow() {
        put(1, 100);
        List<String> halves = stream.split(FIRST_SHARD);
        put(101, 200);
        stream.merge(halves.get(0), halves.get(1));
        put(201, 300);
        aws.inject(Fault.delay(Duration.ofMillis(300))
                .on(read())
                .when(call -> call.shardId().compareTo(halves.get(1)) <= 0));

        assertThat(consumer.read(300)).isEqualTo(numbers(1, 300));
    }

    @ConcurrentTest
    void latestReadsANewChildFromItsBeginning() {
        putAt(aws.now().minusSeconds(60), "earlier");
        consumer.set("Initial Stream Position", "LATEST");
        consumer.runUntil(() -> aws.calls(read()) > 0);

        stream.split(FIRST_SHARD);
        put(1, 50);

        assertThat(consumer.read(50)).isEqualTo(numbers(1, 50));
    }

    @ConcurrentTest
    void latestIsTakenOnceAndOnKinesisClock() {
        aws.setClockOffset(Duration.ofMinutes(-4));
        consumer.set("Initial Stream Position", "LATEST");
        consumer.runUntil(() -> !consumer.state().isEmpty());
        consumer.stop();

        put(1, 10);

        assertThat(consumer.read(10)).isEqualTo(numbers(1, 10));
    }

    @ConcurrentTest
    void aFinishedParentIsNotReadAgainAndLeavesTheStateWhenItAgesOut() {
        put(1, 10);
        List<String> children = stream.split(FIRST_SHARD);
        put(11, 20);
        try (Fault unused = aws.inject(Fault.hang().on(read()).when(call -> children.contains(call.shardId())))) {
            consumer.runUntil(() -> !consumer.state().isEmpty()
                    && consumer.ledger().lease(FIRST_SHARD).checkpoint().isEnded());
            consumer.stop();
        }
        long parentReads = aws.calls(read(), FIRST_SHARD);

        assertThat(consumer.read(20)).isEqualTo(numbers(1, 20));
        assertThat(aws.calls(read(), FIRST_SHARD)).isEqualTo(parentReads);

        consumer.stop();
        stream.ageOut(FIRST_SHARD);
        consumer.runUntil(() -> !consumer.state().containsKey(FIRST_SHARD));
        assertThat(consumer.bulletins()).isEmpty();
    }

    @ConcurrentTest
    void readingGoesOnWithTheGrandchildWhenTheCheckpointedShardHasAgedOut() {
        put(1, 1);
        consumer.read(1);
        consumer.stop();
        List<String> halves = stream.split(FIRST_SHARD);
        stream.merge(halves.get(0), halves.get(1));
        List.of(FIRST_SHARD, halves.get(0), halves.get(1)).forEach(stream::ageOut);
        put(2, 3);

        assertThat(consumer.read(3)).isEqualTo(numbers(1, 3));
        consumer.runUntilLogged(FIRST_SHARD, "may have aged out before they were read");
    }

    @ConcurrentTest
    void aCheckpointOlderThanTheRetentionResumesAtTheOldestMessageWithAWarning() throws IOException {
        put(1, 1);
        consumer.read(1);
        consumer.stop();
        consumer.setCheckpointTime(
                FIRST_SHARD, aws.now().minus(Duration.ofHours(25)).toEpochMilli());
        stream.put("key", "lost");
        stream.trim();
        stream.stallExpiredPositions(true);
        put(2, 3);

        assertThat(consumer.read(3)).isEqualTo(numbers(1, 3));
        consumer.runUntilLogged(FIRST_SHARD, "may have aged out before they were read");
    }

    @ConcurrentTest
    void readingPausesAtTheEndTimeSaysSoAndResumesWhenItIsRaised() {
        Instant now = aws.now();
        for (int minutes = 4; minutes > 0; minutes--) {
            putAt(now.minus(Duration.ofMinutes(minutes)), minutes + " minutes ago");
        }
        consumer.set("Initial Stream Position", "AT_TIMESTAMP");
        consumer.set("Stream Position Timestamp", now.minusSeconds(180).toString());
        consumer.set("Stream End Timestamp", now.minusSeconds(60).toString());

        consumer.runUntilLogged("Finished");
        assertThat(consumer.lines()).containsExactly("3 minutes ago", "2 minutes ago");

        consumer.stop();
        consumer.set("Stream End Timestamp", "");
        assertThat(consumer.read(3)).containsExactly("3 minutes ago", "2 minutes ago", "1 minutes ago");
    }

    @ConcurrentTest
    void quietShardsFinishOnceTheyAreCaughtUpAfterTheEndTime() {
        put(1, 5);
        stream.split(FIRST_SHARD);
        put(6, 10);
        Instant end = aws.now().plusSeconds(2);
        consumer.set("Stream End Timestamp", end.toString());

        consumer.runUntilLogged("Finished");

        assertThat(aws.now()).isAfter(end);
        assertThat(consumer.lines()).isEqualTo(numbers(1, 10));
    }

    @ConcurrentTest
    void anArnReachesTheOtherAccountsStreamAndNeverTheLocalOneOfThatName() {
        LocalStream foreign = aws.kinesis().createStream("210987654321", "orders", 1);
        stream.put("key", "local");
        foreign.put("key", "foreign");
        consumer.set("Stream Name", " " + foreign.arn() + " ");

        assertThat(consumer.read(1)).containsExactly("foreign");
        consumer.runner.assertAllFlowFiles(flowFile ->
                assertThat(flowFile.getAttribute("aws.kinesis.stream.arn")).isEqualTo(foreign.arn()));
    }

    @ConcurrentTest
    void aStreamThatIsCreatedAgainIsNamedAndNotReadUntilTheStateIsCleared() throws IOException {
        put(1, 1);
        consumer.read(1);
        aws.kinesis().deleteStream("orders");
        aws.setClockOffset(Duration.ofSeconds(5));
        aws.kinesis().createStream("orders", 1).put("key", "2");

        consumer.runUntilLogged("deleted and created again", "clear its state");
        consumer.stop();
        assertThat(consumer.lines()).containsExactly("1");

        consumer.runner.getStateManager().clear(Scope.CLUSTER);
        assertThat(consumer.read(2)).containsExactly("1", "2");
    }

    @ConcurrentTest
    void aShardWhoseReadsHangOrFailIsNamedAndStopsNoOther() {
        LocalStream wide = aws.kinesis().createStream("wide", 4);
        List<String> shards = wide.shardIds();
        shards.forEach(shard -> wide.putToShard(shard, "key", shard.getBytes(UTF_8)));
        consumer.set("Stream Name", "wide");
        consumer.set("Communications Timeout", "1 sec");
        aws.inject(Fault.hang().on(read()).shard(shards.get(0)));
        aws.inject(Fault.fail(AwsError.KMS_DISABLED).on(read()).shard(shards.get(1)));

        assertThat(consumer.read(2)).containsExactlyInAnyOrder(shards.get(2), shards.get(3));
        consumer.runUntilLogged(shards.get(1), "KMS key");
        consumer.runUntilLogged(shards.get(0), "Timeout");

        aws.clearFaults();
        assertThat(consumer.read(4)).containsExactlyInAnyOrderElementsOf(shards);
    }

    @ConcurrentTest
    void deniedAccessNamesTheActionBacksOffAndHealsByItself() {
        put(1, 3);
        Fault denied = aws.inject(Fault.fail(AwsError.ACCESS_DENIED).on(read()));

        consumer.runUntilLogged(FIRST_SHARD, "Grant kinesis:" + read().apiName());
        assertThat(consumer.ledger().lease(FIRST_SHARD).checkpoint().position()).isEqualTo(Position.OLDEST);

        denied.remove();
        assertThat(consumer.read(3)).isEqualTo(numbers(1, 3));
        assertThat(denied.hits()).isLessThan(8);
    }

    @ConcurrentTest
    void tenMebibyteMessagesPassThroughASmallerBudget() {
        stream.setMaxRecordSizeKiB(10_240);
        String large = "x".repeat(10 * 1024 * 1024 - 3);
        stream.put("key", large);
        stream.put("key", "after");
        consumer.set("Max Buffered Data", "1 MB");

        assertThat(consumer.read(2).stream().map(String::length)).containsExactly(large.length(), 5);
    }
}
