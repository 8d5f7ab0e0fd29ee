package io.nifikinesis.processors.consume;

import static io.nifikinesis.processors.consume.ConsumerRig.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import io.nifikinesis.testkit.Runs;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

class PollingTest extends ReadingContract {

    @Override
    Operation read() {
        return Operation.GET_RECORDS;
    }

    @ConcurrentTest
    void anExpiredIteratorResumesWhereItWas() {
        consumer.set("Initial Stream Position", "LATEST");
        consumer.runUntil(() -> aws.calls(read()) > 0);
        stream.expireIterators();
        put(1, 1000);
        consumer.read(1000);
        stream.expireIterators();
        put(1001, 1010);

        assertThat(consumer.read(1010)).isEqualTo(numbers(1, 1010));
        assertThat(aws.refusedCalls(AwsError.EXPIRED_ITERATOR)).isPositive();
        assertThat(consumer.bulletins()).isEmpty();
    }

    @ConcurrentTest
    void emptyRepliesAWholeRetentionBehindAreLeftForTheOldestMessage() throws IOException {
        put(1, 1);
        consumer.read(1);
        consumer.stop();
        // An imported checkpoint has no time.
        consumer.setCheckpointTime(FIRST_SHARD, 0);
        stream.put("key", "lost");
        stream.trim();
        stream.stallExpiredPositions(true);
        put(2, 3);

        assertThat(consumer.read(3)).isEqualTo(numbers(1, 3));
        consumer.runUntilLogged(FIRST_SHARD, "may have aged out before they were read");
    }

    @ConcurrentTest
    void aQuietShardThatOutlivesItsLastMessageRaisesNoWarningOfLoss() {
        put(1, 1);
        consumer.read(1);
        consumer.stop();
        stream.trim();
        stream.stallExpiredPositions(true);
        put(2, 3);

        assertThat(consumer.read(3)).isEqualTo(numbers(1, 3));
        assertThat(aws.calls(Operation.GET_SHARD_ITERATOR))
                .as("one at each start, one for the oldest")
                .isEqualTo(3);
        assertThat(consumer.bulletins()).noneMatch(text -> text.contains("aged out"));
    }

    @ConcurrentTest
    void emptyLostAndHalfRepliesSkipNothing() {
        put(1, 100);
        consumer.set("Max Records Per Request", "30");
        consumer.set("Communications Timeout", "1 sec");
        aws.inject(Fault.emptyReply().times(3));
        aws.inject(Fault.dropReply().on(read()).after(4).times(1));
        aws.inject(Fault.stallReply().on(read()).after(5).times(1));

        assertThat(consumer.read(100)).isEqualTo(numbers(1, 100));
    }

    @ConcurrentTest
    void oneReplyThatEndsAClosedShardEarlySkipsNothing() {
        put(1, 10);
        stream.split(FIRST_SHARD);
        put(11, 20);
        aws.inject(Fault.falseEnd().times(1));

        assertThat(consumer.read(20)).isEqualTo(numbers(1, 20));
    }

    @ConcurrentTest
    void expiredCredentialsAndAFailedRefreshHealWithoutARestartOrADeadLetter() {
        consumer.credentials.rotate("first", "first-secret", "first-token");
        put(1, 1);
        consumer.read(1);

        aws.credentials().expire("first-token");
        consumer.runUntilLogged(FIRST_SHARD, "ExpiredToken", "Renew");
        consumer.credentials.failWith(new IllegalStateException("STS is down"));
        consumer.runUntilLogged(FIRST_SHARD, "CredentialsUnavailable");
        consumer.credentials.rotate("second", "second-secret", "second-token");
        put(2, 2);

        assertThat(consumer.read(2)).isEqualTo(numbers(1, 2));
        consumer.runner.assertTransferCount("parse.failure", 0);
        assertThat(String.join("", consumer.bulletins())).doesNotContain("-secret", "-token");
    }

    @ConcurrentTest
    void anIdleShardCostsOneCallASecond() {
        aws.kinesis().createStream("idle", 16);
        consumer.set("Stream Name", "idle");
        Instant began = Instant.now();

        consumer.runUntil(() -> aws.calls(read()) >= 16 * 4);

        assertThat(aws.calls(read()))
                .isLessThanOrEqualTo(
                        16 * (Duration.between(began, Instant.now()).toSeconds() + 1));
        assertThat(aws.calls() - aws.calls(read()))
                .as("one iterator a shard, one summary, one listing")
                .isEqualTo(18);
    }

    @ConcurrentTest
    void twoProcessorsOnOneStreamBothKeepUpUnderTheQuota() {
        aws.setQuotas(true);
        AtomicInteger written = new AtomicInteger();
        try (ConsumerRig other = new ConsumerRig(aws)) {
            Runs.until(List.of(consumer.runner, other.runner), () -> {
                // The producer stays 500 messages of 1 KB ahead of the slower one, so each round needs both.
                if (written.get() < 3000
                        && consumer.lines().size() == written.get()
                        && other.lines().size() == written.get()) {
                    numbers(written.get() + 1, written.addAndGet(500))
                            .forEach(n -> stream.put("key", n + " ".repeat(1000)));
                }
                return consumer.lines().size() == 3000 && other.lines().size() == 3000;
            });

            assertThat(other.lines()).isEqualTo(consumer.lines());
            assertThat(consumer.lines().stream().map(String::strip)).isEqualTo(numbers(1, 3000));
            assertThat(consumer.bulletins()).isEmpty();
            assertThat(other.bulletins()).isEmpty();
        }
    }

    @ConcurrentTest
    void aHotShardStarvesNoOther() {
        aws.setQuotas(true);
        LocalStream wide = aws.kinesis().createStream("wide", 2);
        byte[] large = "x".repeat(100_000).getBytes(UTF_8);
        for (int i = 0; i < 1000; i++) {
            wide.putToShard(FIRST_SHARD, "hot", large);
        }
        consumer.set("Stream Name", "wide");
        consumer.set("Max Buffered Data", "2 MB");
        consumer.set("Max Records Per Request", "10");
        consumer.read(1);

        wide.putToShard(wide.shardIds().getLast(), "quiet", "quiet".getBytes(UTF_8));
        consumer.runUntil(() -> consumer.lines().contains("quiet"));

        assertThat(consumer.lines().size()).isLessThan(200);
    }
}
