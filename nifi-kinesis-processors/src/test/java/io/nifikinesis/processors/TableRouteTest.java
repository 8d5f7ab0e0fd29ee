package io.nifikinesis.processors;

import static io.nifikinesis.Results.attribute;
import static io.nifikinesis.Results.contents;
import static io.nifikinesis.processors.DeadLetterRig.parseFailure;
import static io.nifikinesis.processors.DeadLetterRig.rowOf;
import static io.nifikinesis.processors.DeadLetterRig.rowsOf;
import static io.nifikinesis.processors.DeadLetterRig.unwrap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.Results;
import io.nifikinesis.testkit.Kpl;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.StoredRecord;
import io.nifikinesis.testkit.snowpipe.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** From a stream through WrapDeadLetter and the table, and back through UnwrapDeadLetter. */
class TableRouteTest extends SnowpipeTestBase {
    private static final String KEY = "aws.kinesis.partition.key";
    private static final byte[] BINARY = HexFormat.of().parseHex("fffe0080");
    private static final int KINESIS_LIMIT = 10 << 20;

    @ConcurrentTest
    void eachRowNamesItsOwnOriginAlsoInsideAnAggregate() {
        try (LocalAws aws = LocalAws.start()) {
            LocalStream source = aws.kinesis().createStream("orders", 2);
            String plainShard = source.shardIds().stream()
                    .filter(shard -> !shard.equals(source.shardIdFor("member")))
                    .findFirst()
                    .orElseThrow();
            Instant arrival = aws.now().truncatedTo(ChronoUnit.SECONDS).minusMillis(877);
            StoredRecord plain = source.putToShard(plainShard, "plain", "oops".getBytes(UTF_8), arrival);
            StoredRecord aggregate = source.put("member", Kpl.aggregate("member", "{}", "{\"cut\":", "{}"));

            deadLetter(aws, 2);

            assertThat(table.rows())
                    .allSatisfy(row -> assertThat(row).containsEntry("SOURCE_STREAM", "orders"))
                    .satisfiesExactlyInAnyOrder(
                            row -> assertThat(row)
                                    .containsAllEntriesOf(origin(plain, 0))
                                    .containsEntry("RAW_PAYLOAD", "oops")
                                    .containsEntry(
                                            "ARRIVAL_TIMESTAMP",
                                            arrival.toString().replace('T', ' ').replace("Z", "")),
                            row -> {
                                assertThat(row)
                                        .containsAllEntriesOf(origin(aggregate, 1))
                                        .containsEntry("RAW_PAYLOAD", "{\"cut\":");
                                assertThat(row.get("ERROR_MESSAGE")).contains("cut off");
                            });
        }
    }

    @ConcurrentTest
    void aMessageThatWasReadTwiceIsReplayedOnceWithItsBytesAndKeyAfterItsStreamIsGone() {
        try (LocalAws aws = LocalAws.start()) {
            aws.kinesis().createStream("orders", 1).put("ключ", BINARY);
            deadLetter(aws, 1);
            // A consumer without checkpoints, as after a crash.
            deadLetter(aws, 1);
        }

        TestRunner replay = unwrap(table.export());

        assertThat(table.size()).isEqualTo(2);
        assertThat(data(replay)).containsExactly(BINARY);
        assertThat(attribute(replay, "success", KEY)).containsExactly("ключ");
    }

    @ConcurrentTest
    void aMessageThatFailsAfterEachReplayNeverGrows() {
        byte[] message = BINARY;
        for (int round = 0; round < 3; round++) {
            publish(rowOf(message, parseFailure("k", String.valueOf(round))));
            message = data(unwrap(table.export())).getLast();
        }

        assertThat(stored()).hasSize(3).containsOnly("data:;base64,//4AgA==");
    }

    @ConcurrentTest
    void openflowsFourColumnsReplayTheExactBytesAndARecordsKey() {
        Table narrow = snowpipe.createOpenflowTable("NARROW");
        runner.setProperty("Table", "narrow");
        byte[] lookAlike = "data:;base64,QQ==".getBytes(UTF_8);

        publish(
                rowOf(BINARY, parseFailure("k", "1")),
                rowOf(lookAlike, parseFailure("k", "2")),
                rowOf(new byte[0], parseFailure("k", "3")),
                rowsOf("{\"n\":12345678901234567.891,\"kinesisMetadata\":{\"partitionKey\":\"own\"}}", Map.of()));
        TestRunner replay = unwrap(narrow.export());

        assertThat(data(replay))
                .containsExactly(BINARY, lookAlike, new byte[0], "{\"n\":12345678901234567.891}".getBytes(UTF_8));
        assertThat(attribute(replay, "success", KEY)).containsExactly(null, null, null, "own");
    }

    @ConcurrentTest
    void theLargestMessageIsStoredIfItCompressesAndIsOtherwiseKeptWholeAndReplayable() {
        byte[] zeros = new byte[KINESIS_LIMIT];
        byte[] noise = new byte[KINESIS_LIMIT - 10];
        new Random(1).nextBytes(noise);

        publish(rowOf(zeros, Map.of()), rowOf(noise, Map.of()), row("neighbour"));

        assertThat(errorMessage("invalid")).contains("too large for Snowflake");
        List<byte[]> replayed =
                data(unwrap(table.export() + contents(runner, "invalid").getFirst()));
        assertThat(replayed).hasSize(3);
        assertThat(Arrays.mismatch(replayed.getFirst(), zeros)).isEqualTo(-1);
        assertThat(Arrays.mismatch(replayed.getLast(), noise)).isEqualTo(-1);
    }

    @ConcurrentTest
    void aRecordThatItsOwnTableRejectsIsADeadLetterThatNamesThatTable() {
        Table orders = snowpipe.createOpenflowTable("ORDERS");
        runner.setProperty("Table", "orders");
        String bad = "{\"failure_timestamp\":\"never\"}";
        publish(row("1"), bad, row("3"));
        MockFlowFile rejected = runner.getFlowFilesForRelationship("invalid").getFirst();

        runner.setProperty("Table", "dlq");
        publish(rowsOf(rejected.getContent(), rejected.getAttributes()));

        assertThat(orders.rows()).extracting(row -> row.get("RAW_PAYLOAD")).containsOnly("1", "3");
        assertThat(table.rows()).singleElement().satisfies(row -> {
            assertThat(row).containsEntry("STRUCTURED_PAYLOAD", bad);
            assertThat(row.get("ERROR_MESSAGE")).contains("rejected", "orders-STREAMING");
        });
    }

    /** Reads the stream from its start, and stores this many parse failures. */
    private void deadLetter(LocalAws aws, int count) {
        TestRunner consumer = TestRunners.newTestRunner(ConsumeKinesis.class);
        Runs.connect(consumer, aws);
        consumer.setProperty("Stream Name", "orders");
        consumer.setProperty("Processing Strategy", "JSON");
        try {
            Runs.until(
                    consumer,
                    () -> consumer.getFlowFilesForRelationship("parse.failure").size() >= count);
        } finally {
            Runs.stop(consumer);
        }
        publish(consumer.getFlowFilesForRelationship("parse.failure").stream()
                .map(failed -> rowOf(failed.getData(), failed.getAttributes()))
                .toArray(String[]::new));
    }

    private static Map<String, String> origin(StoredRecord record, int subsequence) {
        return Map.of(
                "SHARD_ID", record.shardId(),
                "PARTITION_KEY", record.partitionKey(),
                "SEQUENCE_NUMBER", record.sequenceNumber(),
                "SUBSEQUENCE_NUMBER", String.valueOf(subsequence));
    }

    private static List<byte[]> data(TestRunner replay) {
        return Results.data(replay, "success");
    }
}
