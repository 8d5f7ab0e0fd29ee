package io.nifikinesis.testkit;

import static io.nifikinesis.testkit.StreamTest.assertRefused;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Stopwatch;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.firehose.FirehoseClient;
import software.amazon.awssdk.services.firehose.model.Record;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.KinesisException;
import software.amazon.awssdk.services.kinesis.model.PutRecordsRequestEntry;
import software.amazon.awssdk.services.kinesis.model.PutRecordsResultEntry;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;

/** Each bound allows for the time that has passed, so a slow machine cannot fail it. */
class QuotaTest {
    private static final int MIB = 1024 * 1024;

    @AutoClose
    private final LocalAws aws = LocalAws.start();

    @AutoClose
    private final KinesisClient client = Clients.local(KinesisClient.builder(), aws.endpoint());

    private final LocalStream stream = aws.kinesis().createStream("events", 2);
    private final Stopwatch watch = Stopwatch.createStarted();

    @BeforeEach
    void switchOn() {
        aws.setQuotas(true);
    }

    @Test
    void aShardTakes1000RecordsASecondAndSparesItsNeighbour() {
        putUntilRejected(500, 1);

        assertWithinRate(stream.recordCount(), 1000);
        assertThat(put("b", 500, 1))
                .extracting(PutRecordsResultEntry::errorCode)
                .containsOnlyNulls();
    }

    @Test
    void aShardTakesOneMibASecond() {
        putUntilRejected(32, MIB / 8 - 1);

        assertWithinRate(stream.recordCount(), 8);
    }

    @Test
    void aShardAnswersFiveReadsASecondAndRecovers() {
        String iterator = iterator();
        Runnable read = () -> client.getRecords(get -> get.shardIterator(iterator));

        assertWithinRate(callsUntilRefused(read, AwsError.THROUGHPUT_EXCEEDED), 5);
        await().ignoreExceptionsInstanceOf(KinesisException.class).untilAsserted(read::run);
    }

    @Test
    void aTenMibReplyThrottlesTheShardForFiveSeconds() {
        nCopies(10, new byte[MIB - 1]).forEach(data -> stream.put("a", data));
        String iterator = iterator();
        client.getRecords(get -> get.shardIterator(iterator));

        Duration debt = stream.shard(stream.shardIdFor("a")).readBytes.debt();
        assertThat(debt).isLessThanOrEqualTo(Duration.ofSeconds(5));
        assertThat(debt.plus(watch.elapsed())).isGreaterThanOrEqualTo(Duration.ofSeconds(5));
        assertRefused(() -> client.getRecords(get -> get.shardIterator(iterator)), AwsError.THROUGHPUT_EXCEEDED);
    }

    @Test
    void iteratorsAndSummariesHaveTheirOwnRatesAndErrors() {
        assertWithinRate(callsUntilRefused(this::iterator, AwsError.THROUGHPUT_EXCEEDED), 5);
        assertWithinRate(
                callsUntilRefused(
                        () -> client.describeStreamSummary(describe -> describe.streamName("events")),
                        AwsError.LIMIT_EXCEEDED),
                20);
    }

    @Test
    void aDeliveryStreamTakesFiveMibASecond() {
        LocalDeliveryStream logs = aws.firehose().createDeliveryStream("logs");
        Record record =
                Record.builder().data(SdkBytes.fromByteArray(new byte[MIB / 2])).build();
        try (FirehoseClient firehose = Clients.local(FirehoseClient.builder(), aws.endpoint())) {
            await().pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> firehose
                            .putRecordBatch(
                                    put -> put.deliveryStreamName("logs").records(nCopies(8, record)))
                            .requestResponses()
                            .stream()
                            .anyMatch(entry -> "ServiceUnavailableException".equals(entry.errorCode())));
        }

        assertWithinRate(logs.recordCount(), 10);
        assertThat(logs.delivered()).hasSize((int) logs.recordCount() * MIB / 2);
    }

    private void assertWithinRate(long allowed, int perSecond) {
        assertThat(allowed)
                .isBetween(
                        (long) perSecond,
                        perSecond + perSecond * (watch.elapsed().toMillis() + 100) / 1000);
    }

    private int callsUntilRefused(Runnable call, AwsError error) {
        int[] answered = {0};
        assertRefused(
                () -> {
                    for (; answered[0] < 1000; answered[0]++) {
                        call.run();
                    }
                },
                error);
        return answered[0];
    }

    private void putUntilRejected(int entries, int bytesEach) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .until(() -> put("a", entries, bytesEach).stream()
                        .anyMatch(entry -> "ProvisionedThroughputExceededException".equals(entry.errorCode())));
    }

    private List<PutRecordsResultEntry> put(String key, int entries, int bytesEach) {
        PutRecordsRequestEntry entry = PutRecordsRequestEntry.builder()
                .partitionKey(key)
                .data(SdkBytes.fromByteArray(new byte[bytesEach]))
                .build();
        return client.putRecords(put -> put.streamName("events").records(nCopies(entries, entry)))
                .records();
    }

    private String iterator() {
        return client.getShardIterator(request -> request.streamName("events")
                        .shardId(stream.shardIdFor("a"))
                        .shardIteratorType(ShardIteratorType.TRIM_HORIZON))
                .shardIterator();
    }
}
