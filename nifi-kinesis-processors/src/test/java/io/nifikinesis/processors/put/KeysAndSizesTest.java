package io.nifikinesis.processors.put;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import io.nifikinesis.testkit.PutEntry;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.StoredRecord;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class KeysAndSizesTest {
    private static final int MIB = 1024 * 1024;

    private final PublisherRig rig = PublisherRig.flowFiles();
    private final LocalStream stream = rig.stream(4);

    @AfterEach
    void close() {
        rig.close();
    }

    private void sendOneLargeAmongSmall() {
        IntStream.range(0, 100).forEach(i -> rig.runner.enqueue(new byte[i == 50 ? 2 * MIB : 10]));
        rig.run();
    }

    @Test
    void aLargeRecordIsSetAsideAloneUntilTheStreamAllowsIt() {
        sendOneLargeAmongSmall();
        assertThat(stream.recordCount()).isEqualTo(99);
        assertThat(rig.only("invalid").getSize()).isEqualTo(2 * MIB);
        rig.only("invalid").assertAttributeEquals("aws.kinesis.error.code", "RecordTooLarge");
        assertThat(rig.aws.refusedCalls(AwsError.VALIDATION)).isZero();

        stream.setMaxRecordSizeKiB(10 * 1024);
        Runs.until(rig.runner, () -> {
            rig.runner.clearTransferState();
            rig.runner.enqueue(new byte[2 * MIB]);
            return stream.recordCount() > 99;
        });
    }

    @Test
    void aRaisedStreamTakesUpToTenMebibytes() {
        stream.setMaxRecordSizeKiB(10 * 1024);
        rig.runner.enqueue(new byte[10 * MIB - 1]);
        rig.runner.enqueue(new byte[10 * MIB + 1]);

        sendOneLargeAmongSmall();

        assertThat(stream.recordCount()).isEqualTo(101);
        assertThat(rig.only("invalid").getSize()).isEqualTo(10 * MIB + 1);
    }

    @Test
    void aLargeRecordWaitsWhileTheStreamsLimitCannotBeRead() {
        stream.setMaxRecordSizeKiB(10 * 1024);
        rig.aws.inject(Fault.fail(AwsError.LIMIT_EXCEEDED)
                .on(Operation.DESCRIBE_STREAM_SUMMARY)
                .times(1));
        rig.enqueue("k", "x".repeat(2 * MIB));
        rig.enqueue("k", "y");

        rig.run();

        assertThat(stream.records()).extracting(record -> record.data().length).containsExactly(2 * MIB, 1);
    }

    @Test
    void theKeyCountsTowardTheRecordLimitInBytes() {
        rig.enqueue("é", "a".repeat(MIB - 2));
        rig.enqueue("é", "b".repeat(MIB - 1));

        rig.run();

        assertThat(rig.only("success").getSize()).isEqualTo(MIB - 2);
        assertThat(rig.only("invalid").getSize()).isEqualTo(MIB - 1);
    }

    @Test
    void keysCountTowardTheCallLimitInBytes() {
        List<Integer> callSizes = new CopyOnWriteArrayList<>();
        rig.aws.onCall(call ->
                callSizes.add(call.entries().stream().mapToInt(PutEntry::size).sum()));
        rig.set("Max Message Buffer Size", "500 KB");
        IntStream.range(0, 500).forEach(i -> rig.enqueue("鍵".repeat(199) + (char) ('一' + i), "x".repeat(1024)));

        rig.run();

        assertThat(stream.recordCount()).isEqualTo(500);
        assertThat(Collections.max(callSizes)).isBetween(490 * 1024, 500 * 1024);
    }

    @Test
    void keysArriveIntactAndOneTooLongIsSetAsideAlone() {
        List<String> keys = List.of("é", "😀", "鍵".repeat(256), "😀".repeat(256));
        keys.forEach(key -> rig.enqueue(key, "good"));
        rig.enqueue("k".repeat(257), "long");

        rig.run();

        assertThat(stream.records()).extracting(StoredRecord::partitionKey).containsExactlyInAnyOrderElementsOf(keys);
        assertThat(stream.records())
                .allMatch(record -> record.shardId().equals(stream.shardIdFor(record.partitionKey())));
        assertThat(rig.only("invalid").getAttribute("aws.kinesis.error.message"))
                .contains("257", "256");
    }

    @Test
    void messagesWithoutAKeySpreadOverAllShardsEvenIfEmpty() {
        IntStream.range(0, 200).forEach(i -> rig.enqueue(i % 2 == 0 ? "" : " ", ""));

        rig.run();

        assertThat(PublisherRig.texts(stream)).hasSize(200).containsOnly("");
        assertThat(stream.openShardIds())
                .allMatch(shard -> stream.records(shard).size() > 10);
    }

    @Test
    void streamNamesMayDifferWithinABatch() {
        LocalStream other = rig.aws.kinesis().createStream("other", 1);
        rig.set("Stream Name", "${to}");
        Map.of("a", " orders ", "b", other.arn(), "c", "missing", "d", "no/such name")
                .forEach((text, to) -> rig.runner.enqueue(text, Map.of("to", to)));
        rig.runner.enqueue("e");

        rig.run();

        assertThat(PublisherRig.texts(stream)).containsExactly("a");
        assertThat(PublisherRig.texts(other)).containsExactly("b");
        assertThat(rig.contents("failure")).containsExactly("c");
        assertThat(rig.contents("invalid")).containsExactlyInAnyOrder("d", "e");
    }

    @Test
    void anExpressionThatFailsCostsOnlyItsFlowFile() {
        rig.set("Stream Partition Key", "${day:toDate('yyyy-MM-dd'):format('yyyy')}");
        rig.runner.enqueue("bad", Map.of("day", "soon"));
        rig.runner.enqueue("good", Map.of("day", "2026-06-15"));

        rig.run();

        assertThat(PublisherRig.byKey(stream.records())).isEqualTo(Map.of("2026", List.of("good")));
        rig.only("invalid").assertAttributeEquals("aws.kinesis.error.code", "InvalidExpression");
    }
}
