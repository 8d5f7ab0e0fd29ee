package io.nifikinesis.testkit.contract;

import static io.nifikinesis.testkit.contract.RemoteStream.FIRST;
import static io.nifikinesis.testkit.contract.RemoteStream.SECOND;
import static io.nifikinesis.testkit.contract.RemoteStream.entry;
import static io.nifikinesis.testkit.contract.Service.ACCEPTED;
import static io.nifikinesis.testkit.contract.Target.KINESALITE;
import static io.nifikinesis.testkit.contract.Target.MOTO;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static software.amazon.awssdk.services.kinesis.model.ShardIteratorType.AFTER_SEQUENCE_NUMBER;
import static software.amazon.awssdk.services.kinesis.model.ShardIteratorType.AT_SEQUENCE_NUMBER;
import static software.amazon.awssdk.services.kinesis.model.ShardIteratorType.AT_TIMESTAMP;
import static software.amazon.awssdk.services.kinesis.model.ShardIteratorType.LATEST;
import static software.amazon.awssdk.services.kinesis.model.ShardIteratorType.TRIM_HORIZON;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.ChildShard;
import software.amazon.awssdk.services.kinesis.model.ConsumerStatus;
import software.amazon.awssdk.services.kinesis.model.GetRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.ListShardsResponse;
import software.amazon.awssdk.services.kinesis.model.PutRecordResponse;
import software.amazon.awssdk.services.kinesis.model.PutRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.PutRecordsResultEntry;
import software.amazon.awssdk.services.kinesis.model.Record;
import software.amazon.awssdk.services.kinesis.model.Shard;
import software.amazon.awssdk.services.kinesis.model.ShardFilterType;

/**
 * What the processors rely on AWS for, checked through the SDK against each {@link Target}. The local services must do
 * all of it. Where an emulator does something else, the test states what, and names the emulator's file that says so.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("io.nifikinesis.testkit.contract.Target#chosen")
class ContractTest {
    private static final int MIB = 1024 * 1024;
    private static final BigInteger HASH_SPACE = BigInteger.ONE.shiftLeft(128);
    private static final String MIDDLE = HASH_SPACE.shiftRight(1).toString();
    private static final String INVALID_ARGUMENT = "InvalidArgument";
    private static final String VALIDATION = "Validation";
    private static final String NOT_FOUND = "ResourceNotFound";

    private static Service service;

    private final Target target;
    private final KinesisClient client = service.kinesis();
    private final List<RemoteStream> streams = new ArrayList<>();

    ContractTest(Target target) {
        this.target = target;
    }

    @BeforeParameterizedClassInvocation
    static void start(Target target) {
        service = Service.start(target);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        if (service != null) {
            service.close();
            service = null;
        }
    }

    @AfterEach
    void deleteStreams() {
        streams.forEach(RemoteStream::close);
    }

    @Test
    void aNewStreamDescribesItselfAndDividesTheHashSpace() {
        RemoteStream stream = stream(2);

        assertThat(stream.summary().streamARN()).matches("arn:aws.*:kinesis:.+:\\d{12}:stream/" + stream.name);
        assertThat(stream.summary().retentionPeriodHours()).isEqualTo(24);
        assertThat(stream.summary().openShardCount()).isEqualTo(2);
        assertThat(stream.shards().getLast().hashKeyRange().startingHashKey()).isEqualTo(MIDDLE);
        service.expect(
                () -> stream.shards().getLast().hashKeyRange().endingHashKey(),
                HASH_SPACE.subtract(BigInteger.ONE).toString(),
                MOTO.gives(HASH_SPACE.toString(), "kinesis/models.py init_shards: the last shard ends at 2^128"));
        service.expect(
                () -> String.valueOf(stream.summary().maxRecordSizeInKiB()),
                "1024",
                KINESALITE.gives("null", "actions/describeStreamSummary.js predates the member"),
                MOTO.gives("null", "kinesis/models.py to_json_summary lacks the member"));
    }

    @Test
    void aMissingStreamOrShardIsNotFoundAndATakenNameIsInUse() {
        RemoteStream stream = stream(1);

        service.expectReply(() -> client.listShards(list -> list.streamName(stream.name + "-missing")), NOT_FOUND);
        service.expectReply(() -> stream.iterator(LATEST, request -> request.shardId(SECOND)), NOT_FOUND);
        service.expectReply(
                () -> client.createStream(
                        create -> create.streamName(stream.name).shardCount(1)),
                "ResourceInUse");
        service.expectReply(
                () -> client.listShards(list -> list.streamName("two words")),
                VALIDATION,
                MOTO.gives(NOT_FOUND, "kinesis/models.py describe_stream does not check the name"));
    }

    @Test
    void anArnStandsForTheName() {
        String arn = stream(1).summary().streamARN();

        service.expect(
                () -> client.listShards(list -> list.streamARN(arn)).shards().size(),
                1,
                KINESALITE.gives(INVALID_ARGUMENT, "actions/listShards.js predates StreamARN"));
    }

    @Test
    void everyByteAndKeyComesBackUnchanged() {
        RemoteStream stream = stream(1);
        byte[] everyByte = new byte[256];
        IntStream.range(0, 256).forEach(i -> everyByte[i] = (byte) i);
        String number = stream.put(List.of(entry("ключ 鍵 🔑", everyByte)))
                .records()
                .getFirst()
                .sequenceNumber();
        stream.put("empty", "");

        List<Record> read = stream.read(stream.iterator(TRIM_HORIZON), 2);

        assertThat(read).extracting(Record::partitionKey).containsExactly("ключ 鍵 🔑", "empty");
        assertThat(read.getFirst().data().asByteArray()).isEqualTo(everyByte);
        assertThat(read.getLast().data().asByteArray()).isEmpty();
        assertThat(read.getFirst().sequenceNumber()).isEqualTo(number);
        assertThat(new BigInteger(read.getLast().sequenceNumber())).isGreaterThan(new BigInteger(number));
        assertThat(Duration.between(read.getFirst().approximateArrivalTimestamp(), Instant.now())
                        .abs())
                .isLessThan(Duration.ofMinutes(5));
    }

    @Test
    void theMd5OfTheKeyChoosesTheShardUnlessAHashKeyIsGiven() {
        // The MD5 of "a" starts with 0c, of "b" with 92, and of "é" with 66 in UTF-8 but 34 in Latin-1.
        PutRecordsResponse reply = stream(4)
                .put(List.of(
                        entry("a", new byte[1]),
                        entry("b", new byte[1]),
                        entry("é", new byte[1]),
                        entry("b", new byte[1]).copy(entry -> entry.explicitHashKey("1"))));

        assertThat(reply.failedRecordCount()).isZero();
        assertThat(reply.records())
                .extracting(PutRecordsResultEntry::shardId)
                .containsExactly(FIRST, "shardId-000000000002", SECOND, FIRST);
    }

    @Test
    void aCallHoldsOneTo500Entries() {
        RemoteStream stream = stream(1);

        service.expectReply(() -> stream.put(nCopies(500, entry("k", new byte[1]))), ACCEPTED);
        service.expectReply(() -> stream.put(nCopies(501, entry("k", new byte[1]))), VALIDATION);
        service.expectReply(
                () -> stream.put(List.of()),
                VALIDATION,
                MOTO.gives(ACCEPTED, "kinesis/models.py put_records checks only the upper bound"));
    }

    @Test
    void aRecordWithItsKeyIsAtMostOneMib() {
        RemoteStream stream = stream(1);

        service.expectReply(() -> stream.put(List.of(entry("k", new byte[MIB - 1]))), ACCEPTED);
        service.expectReply(() -> stream.put(List.of(entry("k", new byte[MIB + 1]))), VALIDATION);
        service.expectReply(
                () -> stream.put(List.of(entry("k", new byte[MIB]))),
                VALIDATION,
                KINESALITE.gives(ACCEPTED, "validations/putRecords.js measures the data without the key"));
    }

    @Test
    void aCallIsAtMostTenMib() {
        RemoteStream stream = stream(1);
        Target.Difference bodyLimit = KINESALITE.gives("HTTP 413", "index.js MAX_REQUEST_BYTES is 7 MiB");

        service.expectReply(
                () -> stream.put(nCopies(10, entry("k", new byte[MIB - 1]))),
                ACCEPTED,
                bodyLimit,
                MOTO.gives(INVALID_ARGUMENT, "kinesis/models.py put_records has the former limit of 5 MiB"));
        service.expectReply(() -> stream.put(nCopies(11, entry("k", new byte[MIB - 1]))), INVALID_ARGUMENT, bodyLimit);
    }

    @Test
    void aKeyHasOneTo256Characters() {
        RemoteStream stream = stream(1);

        service.expectReply(() -> stream.put("鍵".repeat(256), "x"), ACCEPTED);
        service.expectReply(
                () -> stream.put("k".repeat(257), "x"),
                VALIDATION,
                MOTO.gives(INVALID_ARGUMENT, "kinesis/models.py get_shard_for_key raises InvalidArgumentError"));
        service.expectReply(
                () -> stream.put("", "x"),
                VALIDATION,
                MOTO.gives(ACCEPTED, "kinesis/models.py get_shard_for_key checks only the upper bound"));
    }

    @Test
    void readingStartsAtOrAfterASequenceNumberOrAtTheTip() {
        RemoteStream stream = stream(1);
        stream.put("k", "1");
        String second = stream.put("k", "2").sequenceNumber();
        String latest = stream.iterator(LATEST);
        stream.put("k", "3");

        assertThat(stream.readText(stream.iterator(AT_SEQUENCE_NUMBER, at -> at.startingSequenceNumber(second)), 2))
                .containsExactly("2", "3");
        assertThat(stream.readText(stream.iterator(AFTER_SEQUENCE_NUMBER, at -> at.startingSequenceNumber(second)), 1))
                .containsExactly("3");
        assertThat(stream.readText(latest, 1)).containsExactly("3");
    }

    @Test
    void aTimeBeforeTheStreamStartsAtItsOldestRecord() {
        RemoteStream stream = stream(1);
        stream.put("k", "1");
        Instant longAgo = Instant.now().minus(Duration.ofDays(400));

        assertThat(stream.readText(stream.iterator(AT_TIMESTAMP, at -> at.timestamp(longAgo)), 1))
                .containsExactly("1");
    }

    @Test
    void aStartThatNamesNoPositionIsRefused() {
        RemoteStream stream = stream(2);
        PutRecordResponse inSecondShard = stream.put("b", "x");
        Instant tomorrow = Instant.now().plus(Duration.ofDays(1));

        service.expectReply(
                () -> stream.iterator(AT_TIMESTAMP, at -> at.timestamp(tomorrow)),
                INVALID_ARGUMENT,
                MOTO.gives(ACCEPTED, "kinesis/utils.py compose_new_shard_iterator takes any time"));
        service.expectReply(
                () -> stream.iterator(
                        AT_SEQUENCE_NUMBER, at -> at.startingSequenceNumber(inSecondShard.sequenceNumber())),
                INVALID_ARGUMENT,
                MOTO.gives(ACCEPTED, "kinesis/models.py Shard.put_record numbers every shard's records 1, 2, 3"));
        service.expectReply(
                () -> stream.iterator(LATEST, at -> at.startingSequenceNumber(inSecondShard.sequenceNumber())),
                INVALID_ARGUMENT,
                MOTO.gives(ACCEPTED, "kinesis/utils.py compose_new_shard_iterator ignores the number"));
    }

    @Test
    void aReplyKeepsToItsLimitAndOnlyTheTipHasNoLag() {
        RemoteStream stream = stream(1);
        String first = stream.put("k", "1").sequenceNumber();
        stream.put("k", "2");
        String iterator = stream.iterator(AT_SEQUENCE_NUMBER, at -> at.startingSequenceNumber(first));

        GetRecordsResponse one =
                client.getRecords(get -> get.shardIterator(iterator).limit(1));

        assertThat(one.records()).hasSize(1);
        assertThat(stream.readText(one.nextShardIterator(), 1)).containsExactly("2");
        assertThat(client.getRecords(get -> get.shardIterator(stream.iterator(LATEST)))
                        .millisBehindLatest())
                .isZero();
        service.expectReply(
                () -> client.getRecords(get -> get.shardIterator(iterator).limit(10_001)),
                VALIDATION,
                MOTO.gives(ACCEPTED, "kinesis/models.py get_records does not check the limit"));
    }

    @Test
    void shardsAreListedInPagesWhoseTokenStandsAlone() {
        RemoteStream stream = stream(3);
        ListShardsResponse page =
                client.listShards(list -> list.streamName(stream.name).maxResults(2));

        service.expect(() -> page.shards().size(), 2, KINESALITE.gives(3, "actions/listShards.js ignores MaxResults"));
        if (page.nextToken() != null) {
            service.expect(
                    () -> client.listShards(list -> list.nextToken(page.nextToken()))
                            .shards()
                            .size(),
                    1,
                    MOTO.gives("InvalidToken", "utilities/paginator.py wants the first call's members again"));
            service.expectReply(
                    () -> client.listShards(
                            list -> list.nextToken(page.nextToken()).streamName(stream.name)),
                    INVALID_ARGUMENT,
                    MOTO.gives(ACCEPTED, "kinesis/models.py list_shards needs the name beside the token"));
        }
    }

    @Test
    void aSplitClosesTheParentWhoseLastReplyNamesItsChildren() {
        RemoteStream stream = stream(1);
        stream.put("a", "before");
        stream.split(FIRST, MIDDLE);

        assertThat(stream.shards())
                .extracting(
                        Shard::parentShardId,
                        shard -> shard.sequenceNumberRange().endingSequenceNumber() != null)
                .containsExactly(tuple(null, true), tuple(FIRST, false), tuple(FIRST, false));
        service.expect(
                () -> stream.put("a", "after").shardId(),
                SECOND,
                MOTO.gives(FIRST, "kinesis/models.py get_shard_for_key also looks at closed shards"));
        GetRecordsResponse last = stream.lastReply();
        service.expect(
                () -> last.nextShardIterator() == null,
                true,
                MOTO.gives(false, "kinesis/models.py get_records always makes a next iterator"));
        service.expect(
                () -> last.childShards().stream().map(ChildShard::parentShards).toList(),
                nCopies(2, List.of(FIRST)),
                KINESALITE.gives(List.of(), "actions/getRecords.js predates ChildShards"),
                MOTO.gives(List.of(), "kinesis/responses.py get_records has no ChildShards"));
    }

    @Test
    void aMergedShardNamesBothParentsAndAloneIsOpen() {
        RemoteStream stream = stream(2);
        stream.merge(FIRST, SECOND);

        assertThat(stream.shards().getLast().parentShardId()).isEqualTo(FIRST);
        assertThat(stream.shards().getLast().adjacentParentShardId()).isEqualTo(SECOND);
        service.expect(
                () -> client.listShards(list -> list.streamName(stream.name)
                                .shardFilter(filter -> filter.type(ShardFilterType.AT_LATEST)))
                        .shards()
                        .size(),
                1,
                KINESALITE.gives(3, "actions/listShards.js predates ShardFilter"),
                MOTO.gives(3, "kinesis/responses.py list_shards ignores ShardFilter"));
    }

    @Test
    void aConsumerIsRegisteredOnceAndBecomesActive() {
        String arn = stream(1).summary().streamARN();
        Runnable register = () -> client.registerStreamConsumer(
                consumer -> consumer.streamARN(arn).consumerName("app"));

        service.expectReply(
                register, ACCEPTED, KINESALITE.gives("UnknownOperation", "index.js validOperations has no fan-out"));
        if (target != KINESALITE) {
            RemoteStream.waitUntil(() -> client.describeStreamConsumer(
                                    consumer -> consumer.streamARN(arn).consumerName("app"))
                            .consumerDescription()
                            .consumerStatus()
                    == ConsumerStatus.ACTIVE);
            service.expectReply(
                    register,
                    "ResourceInUse",
                    MOTO.gives(ACCEPTED, "kinesis/models.py register_stream_consumer appends without looking"));
        }
    }

    @Test
    void aMissingDeliveryStreamIsNotFound() {
        service.expectReply(
                () -> putToFirehose("nifi-kinesis-contract-missing", 1, 1),
                NOT_FOUND,
                KINESALITE.gives("UnknownOperation", "index.js validApis has no Firehose"));
    }

    @Test
    void firehoseTakes500RecordsOf1000KibAndFourMibInAll() {
        assumeTrue(target != KINESALITE, "kinesalite has no Firehose");
        assumeTrue(target != Target.AWS, "On AWS, a delivery stream needs a destination and a role");
        service.firehose()
                .createDeliveryStream(create -> create.deliveryStreamName("contract")
                        .elasticsearchDestinationConfiguration(
                                discarded -> discarded.indexName("none").s3Configuration(s3 -> {})));
        Target.Difference unchecked = MOTO.gives(ACCEPTED, "firehose/models.py put_record_batch checks no size");

        service.expectReply(() -> putToFirehose("contract", 500, 1), ACCEPTED);
        service.expectReply(() -> putToFirehose("contract", 4, 1_024_000), ACCEPTED);
        service.expectReply(() -> putToFirehose("contract", 501, 1), VALIDATION, unchecked);
        service.expectReply(() -> putToFirehose("contract", 1, 1_024_001), VALIDATION, unchecked);
        service.expectReply(() -> putToFirehose("contract", 5, 1_024_000), INVALID_ARGUMENT, unchecked);
    }

    private void putToFirehose(String name, int records, int bytesEach) {
        var record = software.amazon.awssdk.services.firehose.model.Record.builder()
                .data(SdkBytes.fromByteArray(new byte[bytesEach]))
                .build();
        assertThat(service.firehose()
                        .putRecordBatch(put -> put.deliveryStreamName(name).records(nCopies(records, record)))
                        .requestResponses())
                .hasSize(records)
                .allMatch(response -> response.recordId() != null);
    }

    private RemoteStream stream(int shards) {
        RemoteStream stream = new RemoteStream(client, shards);
        streams.add(stream);
        stream.awaitActive();
        return stream;
    }
}
