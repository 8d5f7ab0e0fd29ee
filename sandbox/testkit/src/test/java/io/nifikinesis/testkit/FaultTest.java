package io.nifikinesis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.firehose.FirehoseClient;
import software.amazon.awssdk.services.firehose.model.PutRecordBatchResponseEntry;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.AccessDeniedException;
import software.amazon.awssdk.services.kinesis.model.ExpiredIteratorException;
import software.amazon.awssdk.services.kinesis.model.GetRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.PutRecordsRequestEntry;
import software.amazon.awssdk.services.kinesis.model.PutRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.PutRecordsResultEntry;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;

class FaultTest {
    @AutoClose
    private final LocalAws aws = LocalAws.start();

    private final StaticCredentialsService credentials = new StaticCredentialsService();

    @AutoClose
    private final KinesisClient client = Clients.local(KinesisClient.builder(), aws.endpoint(), credentials);

    private final LocalStream stream = aws.kinesis().createStream("events", 2);
    private final String shard = stream.shardIdFor("k");

    @Test
    void aFaultStrikesOnlyItsOperationAndShardUntilItIsRemoved() {
        String other = stream.openShardIds().stream()
                .filter(id -> !id.equals(shard))
                .findFirst()
                .orElseThrow();
        put("1");
        Fault denied = aws.inject(Fault.fail(AwsError.ACCESS_DENIED).on(Operation.GET_RECORDS).stream("events")
                .shard(shard));

        assertThatThrownBy(() -> read(iterator(shard)))
                .isInstanceOf(AccessDeniedException.class)
                .hasMessageContaining("kinesis:GetRecords");
        assertThat(read(iterator(other)).records()).isEmpty();
        denied.remove();
        assertThat(read(iterator(shard)).records()).singleElement().satisfies(record -> {
            assertThat(record.data().asUtf8String()).isEqualTo("1");
            assertThat(record.approximateArrivalTimestamp())
                    .isEqualTo(stream.records().getFirst().arrival());
        });
        assertThat(aws.calls(Operation.GET_RECORDS, shard)).isEqualTo(2);
        assertThat(denied.hits()).isOne();
    }

    @Test
    void aCountedFaultSparesTheFirstCallsAndThenRunsOut() {
        aws.inject(Fault.fail(AwsError.INTERNAL_FAILURE).after(1).times(1));
        put("1");
        assertThatThrownBy(() -> put("2"))
                .isInstanceOfSatisfying(
                        AwsServiceException.class,
                        e -> assertThat(e.statusCode()).isEqualTo(500));
        put("3");
        assertThat(stream.records()).extracting(StoredRecord::text).containsExactly("1", "3");
    }

    @Test
    void rejectedEntriesKeepTheirPlaceInTheReplyAndAreNotStored() {
        aws.inject(Fault.rejectEntries(entry -> entry.text().equals("2")));
        aws.inject(Fault.rejectEntries(entry -> entry.text().equals("3")).with(AwsError.INTERNAL_FAILURE));
        PutRecordsResponse reply = put("1", "2", "3", "4");

        assertThat(reply.failedRecordCount()).isEqualTo(2);
        assertThat(reply.records())
                .extracting(PutRecordsResultEntry::errorCode)
                .containsExactly(null, "ProvisionedThroughputExceededException", "InternalFailure", null);
        assertThat(stream.records()).extracting(StoredRecord::text).containsExactly("1", "4");
        assertThat(aws.rejectedEntries()).isEqualTo(2);
    }

    @Test
    void firehoseRejectsEntriesWithItsOwnCode() {
        LocalDeliveryStream delivery = aws.firehose().createDeliveryStream("logs");
        aws.inject(Fault.rejectEntries(entry -> true).times(1));
        try (FirehoseClient firehose = Clients.local(FirehoseClient.builder(), aws.endpoint())) {
            var reply = firehose.putRecordBatch(
                    r -> r.deliveryStreamName("logs").records(List.of(firehoseRecord("a"), firehoseRecord("b"))));
            assertThat(reply.requestResponses())
                    .extracting(PutRecordBatchResponseEntry::errorCode)
                    .containsExactly("ServiceUnavailableException", null);
        }
        assertThat(delivery.delivered()).asString(UTF_8).isEqualTo("b");
    }

    @Test
    void theSameSeedRejectsTheSameEntries() {
        String[] texts = IntStream.range(0, 200).mapToObj(Integer::toString).toArray(String[]::new);
        List<List<String>> codes = new ArrayList<>();
        for (int round = 0; round < 2; round++) {
            aws.clearFaults();
            aws.inject(Fault.rejectEntries(0.3, 7));
            codes.add(put(texts).records().stream()
                    .map(PutRecordsResultEntry::errorCode)
                    .toList());
        }
        assertThat(codes.getFirst()).isEqualTo(codes.getLast());
        assertThat(aws.rejectedEntries()).isBetween(80L, 160L);
    }

    @Test
    void aDroppedReplyFailsTheCallAfterItHasActed() {
        aws.inject(Fault.dropReply());
        assertThatThrownBy(() -> put("1")).isInstanceOf(SdkClientException.class);
        assertThat(stream.recordCount()).isOne();
    }

    @Test
    void aHungCallNeverActsAndItsConnectionGoesWithTheClient() {
        aws.inject(Fault.hang());
        assertThatThrownBy(() -> client.putRecord(r -> r.streamName("events")
                        .partitionKey("k")
                        .data(SdkBytes.fromUtf8String("1"))
                        .overrideConfiguration(c -> c.apiCallTimeout(Duration.ofMillis(300)))))
                .isInstanceOf(ApiCallTimeoutException.class);
        await().until(() -> aws.openConnections() == 0);
        assertThat(stream.records()).isEmpty();
    }

    @Test
    void aHeldCallAndAStalledReplyFinishOnRelease() {
        Fault hold = aws.inject(Fault.hold());
        Fault stall = aws.inject(Fault.stallReply());
        CompletableFuture<PutRecordsResponse> call = CompletableFuture.supplyAsync(() -> put("1"));
        await().until(() -> hold.hits() == 1);
        assertThat(stream.records()).isEmpty();

        hold.remove();
        await().until(() -> stall.hits() == 1);
        assertThat(call).isNotDone();
        stall.remove();
        assertThat(call.join().failedRecordCount()).isZero();
    }

    @Test
    void anEmptyReplyStillReportsLag() {
        put("1");
        aws.inject(Fault.emptyReply().times(1));
        GetRecordsResponse empty = read(iterator(shard));
        assertThat(empty.records()).isEmpty();
        assertThat(empty.millisBehindLatest()).isPositive();
        assertThat(read(empty.nextShardIterator()).records()).hasSize(1);
    }

    @Test
    void iteratorsExpireOnDemandAndAfterFiveMinutes() {
        String first = iterator(shard);
        stream.expireIterators();
        assertThatThrownBy(() -> read(first)).isInstanceOf(ExpiredIteratorException.class);

        String second = iterator(shard);
        aws.setClockOffset(Duration.ofMinutes(6));
        assertThatThrownBy(() -> read(second)).isInstanceOf(ExpiredIteratorException.class);
    }

    @Test
    void expiredAndUnknownCredentialsAreRefusedUntilRotated() {
        credentials.rotate("temporary", "secret", "token-1");
        aws.credentials().expire("token-1");
        assertThatThrownBy(() -> put("1")).hasMessageContaining("expired");
        credentials.rotate("temporary", "secret", "token-2");
        put("2");
        aws.credentials().acceptOnly("another");
        assertThatThrownBy(() -> put("3")).hasMessageContaining("invalid");
        assertThat(stream.records()).extracting(StoredRecord::text).containsExactly("2");
    }

    private static software.amazon.awssdk.services.firehose.model.Record firehoseRecord(String text) {
        return software.amazon.awssdk.services.firehose.model.Record.builder()
                .data(SdkBytes.fromUtf8String(text))
                .build();
    }

    @CanIgnoreReturnValue
    private PutRecordsResponse put(String... texts) {
        return client.putRecords(request -> request.streamName("events")
                .records(Arrays.stream(texts)
                        .map(text -> PutRecordsRequestEntry.builder()
                                .partitionKey("k")
                                .data(SdkBytes.fromUtf8String(text))
                                .build())
                        .toList()));
    }

    private String iterator(String shardId) {
        return client.getShardIterator(
                        r -> r.streamName("events").shardId(shardId).shardIteratorType(ShardIteratorType.TRIM_HORIZON))
                .shardIterator();
    }

    private GetRecordsResponse read(String iterator) {
        return client.getRecords(request -> request.shardIterator(iterator));
    }
}
