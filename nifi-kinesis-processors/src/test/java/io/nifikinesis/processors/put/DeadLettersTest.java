package io.nifikinesis.processors.put;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import io.nifikinesis.testkit.StoredRecord;
import java.util.Map;
import org.apache.nifi.provenance.ProvenanceEventRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLettersTest {

    private static Map<String, String> deadLetterFrom(LocalStream source) {
        return Map.of(
                "record.error.message", "Invalid JSON at byte 3",
                "aws.kinesis.stream.name", source.name(),
                "aws.kinesis.stream.arn", source.arn(),
                "aws.kinesis.shard.id", "shardId-000000000007",
                "aws.kinesis.last.sequence.number", "4242",
                "aws.kinesis.last.subsequence.number", "5",
                "aws.kinesis.partition.key", " ");
    }

    @ConcurrentTest
    void aDeadLetterKeepsItsKeyAndProvenanceTiesItsOriginToItsNewPlace() {
        try (PublisherRig rig = PublisherRig.flowFiles()) {
            LocalStream target = rig.stream(1);
            byte[] content = {(byte) 0xFF, 0, '\n'};
            rig.runner.enqueue(content, deadLetterFrom(rig.aws.kinesis().createStream("source", 1)));

            rig.run();

            StoredRecord stored = Iterables.getOnlyElement(target.records());
            assertThat(stored.data()).isEqualTo(content);
            assertThat(stored.partitionKey()).isEqualTo(" ");
            ProvenanceEventRecord send = Iterables.getOnlyElement(rig.runner.getProvenanceEvents());
            assertThat(send.getTransitUri()).isEqualTo("kinesis://orders");
            assertThat(send.getDetails())
                    .contains(
                            stored.sequenceNumber(),
                            "stream source",
                            "shardId-000000000007",
                            "4242",
                            "Invalid JSON at byte 3");
            assertThat(rig.runner.getCounterValue("Dead Letters Delivered")).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeadLetterAimedAtItsOwnStreamIsInvalid(boolean mayDescribe) {
        try (PublisherRig rig = PublisherRig.flowFiles()) {
            LocalStream stream = rig.stream(1);
            if (!mayDescribe) {
                rig.aws.inject(Fault.fail(AwsError.ACCESS_DENIED).on(Operation.DESCRIBE_STREAM_SUMMARY));
            }
            rig.runner.enqueue("dead", deadLetterFrom(stream));
            rig.runner.enqueue("replayed", Map.of("aws.kinesis.stream.arn", stream.arn()));

            rig.run();

            assertThat(PublisherRig.texts(stream)).containsExactly("replayed");
            rig.only("invalid").assertAttributeEquals("aws.kinesis.error.code", "DeadLetterLoop");
            assertThat(rig.runner.getCounterValue("Dead Letters Parked")).isEqualTo(1);
        }
    }

    @ConcurrentTest
    void failedRecordsDoNotGetTheKeyOfTheirBatchsLastMessage() {
        try (PublisherRig rig = PublisherRig.records("JSON").set("Partition Key Field", "/key")) {
            LocalStream target = rig.stream(1);
            rig.runner.enqueue(
                    "{\"key\":\"own\"}\n{}",
                    Map.of("record.error.message", "Refused", "aws.kinesis.partition.key", "the last"));

            rig.run();

            assertThat(target.records())
                    .extracting(StoredRecord::partitionKey)
                    .hasSize(2)
                    .contains("own")
                    .doesNotContain("the last");
        }
    }

    @ConcurrentTest
    void aStreamOfTheSameNameInAnotherAccountIsNoLoop() {
        try (PublisherRig rig = PublisherRig.flowFiles()) {
            LocalStream target = rig.stream(1);
            rig.runner.enqueue("dead", deadLetterFrom(rig.aws.kinesis().createStream("210987654321", "orders", 1)));

            rig.run();

            assertThat(PublisherRig.texts(target)).containsExactly("dead");
        }
    }
}
