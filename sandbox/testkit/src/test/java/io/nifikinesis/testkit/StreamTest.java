package io.nifikinesis.testkit;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.GetRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.GetShardIteratorRequest;
import software.amazon.awssdk.services.kinesis.model.ListShardsResponse;
import software.amazon.awssdk.services.kinesis.model.PutRecordsRequestEntry;
import software.amazon.awssdk.services.kinesis.model.Record;
import software.amazon.awssdk.services.kinesis.model.Shard;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;

/** What the contract cannot reach through the API alone: time, retention, settings and other accounts. */
class StreamTest {
    private static final int MIB = 1024 * 1024;
    private static final String SHARD = "shardId-000000000000";

    @AutoClose
    private final LocalAws aws = LocalAws.start();

    @AutoClose
    private final KinesisClient client = Clients.local(KinesisClient.builder(), aws.endpoint());

    private final LocalStream stream = aws.kinesis().createStream("events", 1);

    @Test
    void aReplyHoldsAtMost10000RecordsAndReportsWhatIsLeft() {
        nCopies(10_001, "x").forEach(text -> stream.put("k", text));

        GetRecordsResponse first = read(StreamTest::oldest);
        GetRecordsResponse second = next(first);

        assertThat(first.records()).hasSize(10_000);
        assertThat(first.millisBehindLatest()).isPositive();
        assertThat(second.records()).hasSize(1);
        assertThat(second.millisBehindLatest()).isZero();
    }

    @Test
    void aRaisedSizeLimitAdmitsTenMibWhichFillsAReply() {
        stream.setMaxRecordSizeKiB(10240);
        put("k", new byte[10 * MIB - 1]);
        put("k", new byte[1]);

        assertRefused(() -> put("k", new byte[10 * MIB]), AwsError.VALIDATION);
        assertThat(read(StreamTest::oldest).records()).hasSize(1);
    }

    @Test
    void oneOversizeEntryFailsTheWholeCall() {
        assertRefused(
                () -> client.putRecords(
                        put -> put.streamName("events").records(entry("k", new byte[1]), entry("k", new byte[MIB]))),
                AwsError.VALIDATION);
        assertThat(stream.recordCount()).isZero();
    }

    @Test
    void onlyAnAutoStreamTakesARecordWithoutAKey() {
        assertRefused(() -> put(null, new byte[1]), AwsError.VALIDATION);
        stream.setAutoDistribution(true);
        put(null, new byte[1]);

        assertThat(read(StreamTest::oldest).records())
                .extracting(Record::partitionKey)
                .containsOnlyNulls();
    }

    @Test
    void aTimestampStartsAtTheFirstRecordFromThatMillisecondOn() {
        Instant time = aws.now().minusSeconds(60).truncatedTo(ChronoUnit.MILLIS);
        stream.putToShard(SHARD, "early", new byte[1], time.minusMillis(1));
        stream.putToShard(SHARD, "on time", new byte[1], time);

        assertThat(read(at -> at.shardIteratorType(ShardIteratorType.AT_TIMESTAMP)
                                .timestamp(time))
                        .records())
                .extracting(Record::partitionKey)
                .containsExactly("on time");
    }

    @Test
    void anAgedOutPositionReadsOnFromTheOldestRecordOrStalls() {
        String number = stream.put("gone", "1").sequenceNumber();
        stream.put("gone", "2");
        stream.trim();
        stream.put("kept", "3");

        assertThat(read(after(number)).records())
                .extracting(Record::partitionKey)
                .containsExactly("kept");
        stream.stallExpiredPositions(true);
        GetRecordsResponse stalled = next(read(after(number)));
        assertThat(stalled.records()).isEmpty();
        assertThat(stalled.millisBehindLatest()).isEqualTo(Duration.ofHours(24).toMillis());
        assertThat(read(StreamTest::oldest).records()).hasSize(1);
    }

    @Test
    void anAgedOutParentLeavesTheListButIsStillNamed() {
        stream.split(SHARD);
        stream.ageOut(SHARD);

        assertThat(client.listShards(list -> list.streamName("events")).shards())
                .extracting(Shard::parentShardId)
                .containsExactly(SHARD, SHARD);
        assertRefused(() -> read(StreamTest::oldest), AwsError.RESOURCE_NOT_FOUND);
    }

    @Test
    void aRecreatedStreamKeepsItsArnAndRefusesOldPositions() {
        String number = stream.put("k", "1").sequenceNumber();
        GetRecordsResponse old = read(StreamTest::oldest);
        aws.kinesis().deleteStream("events");
        LocalStream again = aws.kinesis().createStream("events", 1);
        again.put("k", "1");

        assertThat(again.arn()).isEqualTo(stream.arn());
        assertThat(again.created()).isAfter(stream.created());
        assertRefused(() -> next(old), AwsError.RESOURCE_NOT_FOUND);
        assertThatThrownBy(() -> read(after(number))).hasMessageContaining("did not come from this stream");
    }

    @Test
    void aListComesInPagesOf1000WhoseTokensLastFiveMinutes() {
        aws.kinesis().createStream("wide", 1001);
        ListShardsResponse first =
                client.listShards(list -> list.streamName("wide").maxResults(10_000));
        ListShardsResponse second = client.listShards(list -> list.nextToken(first.nextToken()));
        List<Shard> all = new ArrayList<>(first.shards());
        all.addAll(second.shards());

        assertThat(first.shards()).hasSize(1000);
        assertThat(all)
                .extracting(Shard::shardId)
                .isEqualTo(aws.kinesis().stream("wide").shardIds());
        assertThat(second.nextToken()).isNull();
        aws.setClockOffset(Duration.ofSeconds(301));
        assertRefused(() -> client.listShards(list -> list.nextToken(first.nextToken())), AwsError.EXPIRED_NEXT_TOKEN);
    }

    @Test
    void anotherAccountsStreamNeedsItsArnOnEveryCall() {
        LocalStream theirs = aws.kinesis().createStream("999999999999", "theirs", 1);
        theirs.put("k", "1");
        String iterator = client.getShardIterator(
                        request -> oldest(request.streamARN(theirs.arn()).shardId(SHARD)))
                .shardIterator();

        assertRefused(() -> client.listShards(list -> list.streamName("theirs")), AwsError.RESOURCE_NOT_FOUND);
        assertRefused(() -> client.getRecords(get -> get.shardIterator(iterator)), AwsError.ACCESS_DENIED);
        assertThat(client.getRecords(get -> get.shardIterator(iterator).streamARN(theirs.arn()))
                        .records())
                .hasSize(1);
    }

    @Test
    void aDryRunStoresNothing() {
        assertRefused(
                () -> client.putRecords(put -> put.streamName("events")
                        .records(entry("k", new byte[1]))
                        .dryRun(true)),
                AwsError.DRY_RUN);
        assertThat(stream.recordCount()).isZero();
    }

    @Test
    void aDescriptionHoldsAtMostAHundredShards() {
        String arn = aws.kinesis().createStream("wide", 101).arn();

        var first = client.describeStream(
                        describe -> describe.streamName("wide").limit(500))
                .streamDescription();
        var second = client.describeStream(describe -> describe.streamName("wide")
                        .exclusiveStartShardId(first.shards().getLast().shardId()))
                .streamDescription();

        assertThat(first.streamARN()).isEqualTo(arn);
        assertThat(first.shards()).hasSize(100);
        assertThat(first.hasMoreShards()).isTrue();
        assertThat(second.shards()).hasSize(1);
        assertThat(second.hasMoreShards()).isFalse();
    }

    @Test
    void aStreamThatIsBeingCreatedOrDeletedOnlyDescribesItself() {
        for (LocalStream.Status status : List.of(LocalStream.Status.CREATING, LocalStream.Status.DELETING)) {
            stream.setStatus(status);

            assertThat(client.describeStreamSummary(describe -> describe.streamName("events"))
                            .streamDescriptionSummary()
                            .streamStatusAsString())
                    .isEqualTo(status.name());
            assertRefused(() -> client.listShards(list -> list.streamName("events")), AwsError.RESOURCE_IN_USE);
            assertRefused(() -> put("k", new byte[1]), AwsError.RESOURCE_NOT_FOUND);
            assertRefused(() -> read(StreamTest::oldest), AwsError.RESOURCE_NOT_FOUND);
        }
        stream.setStatus(LocalStream.Status.UPDATING);
        put("k", new byte[1]);
        assertThat(read(StreamTest::oldest).records()).hasSize(1);
    }

    private void put(String key, byte[] data) {
        client.putRecords(put -> put.streamName("events").records(entry(key, data)));
    }

    private static PutRecordsRequestEntry entry(String key, byte[] data) {
        return PutRecordsRequestEntry.builder()
                .partitionKey(key)
                .data(SdkBytes.fromByteArrayUnsafe(data))
                .build();
    }

    private static void oldest(GetShardIteratorRequest.Builder start) {
        start.shardIteratorType(ShardIteratorType.TRIM_HORIZON);
    }

    private static Consumer<GetShardIteratorRequest.Builder> after(String number) {
        return start ->
                start.shardIteratorType(ShardIteratorType.AFTER_SEQUENCE_NUMBER).startingSequenceNumber(number);
    }

    private GetRecordsResponse read(Consumer<GetShardIteratorRequest.Builder> start) {
        String iterator = client.getShardIterator(
                        request -> start.accept(request.streamName("events").shardId(SHARD)))
                .shardIterator();
        return client.getRecords(get -> get.shardIterator(iterator));
    }

    private GetRecordsResponse next(GetRecordsResponse reply) {
        return client.getRecords(get -> get.shardIterator(reply.nextShardIterator()));
    }

    static void assertRefused(ThrowingCallable call, AwsError error) {
        assertThatThrownBy(call).isInstanceOfSatisfying(AwsServiceException.class, refusal -> {
            assertThat(refusal.awsErrorDetails().errorCode()).isEqualTo(error.type());
            assertThat(refusal.statusCode()).isEqualTo(error.status());
            assertThat(refusal.requestId()).isNotBlank();
        });
    }
}
