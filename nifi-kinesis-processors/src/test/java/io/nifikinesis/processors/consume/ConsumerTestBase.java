package io.nifikinesis.processors.consume;

import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;

/** Gives each test its own local Kinesis, a stream of one shard, and a consumer of it. */
abstract class ConsumerTestBase {
    static final String FIRST_SHARD = "shardId-000000000000";

    final LocalAws aws = LocalAws.start();
    final LocalStream stream = aws.kinesis().createStream("orders", 1);
    final ConsumerRig consumer = new ConsumerRig(aws);

    ConsumerTestBase() {
        aws.kinesis().setConsumerActivation(Duration.ofMillis(100));
        aws.kinesis().setResubscribeInterval(Duration.ofMillis(500));
        aws.kinesis().setIdleEventInterval(Duration.ofMillis(200));
    }

    @AfterEach
    void stopEverything() {
        consumer.close();
        aws.close();
    }

    /** Writes these numbers under one key. */
    void put(int first, int last) {
        ConsumerRig.numbers(first, last).forEach(number -> stream.put("key", number));
    }

    void putAt(Instant arrival, String text) {
        stream.putToShard(FIRST_SHARD, "key", text.getBytes(StandardCharsets.UTF_8), arrival);
    }
}
