package io.nifikinesis.processors.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.payload.Aggregates;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Samples;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.nifi.provenance.ProvenanceEventType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchWriterTest {

    private static final String METADATA = "\"kinesisMetadata\":{\"stream\":\"orders\",\"shardId\":\"shardId-1\","
            + "\"sequenceNumber\":\"10#\",\"subSequenceNumber\":0,\"shardedSequenceNumber\":\"10#00000000000000000000\","
            + "\"partitionKey\":\"k#\",\"approximateArrival\":100#}";

    @Test
    void eachMessageIsAFlowFileWithItsOwnKeyAndPosition() {
        WriterRig rig = new WriterRig("FLOW_FILE")
                .write("", Aggregates.pack("inner", List.of(Bytes.utf8("a"), Bytes.utf8("b"))));

        assertThat(rig.contents()).containsExactly("", "a", "b");
        assertThat(rig.success().getLast().getAttributes())
                .containsAllEntriesOf(Map.of(
                        "aws.kinesis.stream.name", "orders",
                        "aws.kinesis.stream.arn", "arn:orders",
                        "aws.kinesis.shard.id", "shardId-1",
                        "aws.kinesis.partition.key", "inner",
                        "aws.kinesis.first.sequence.number", "101",
                        "aws.kinesis.first.subsequence.number", "1",
                        "aws.kinesis.last.subsequence.number", "1",
                        "aws.kinesis.approximate.arrival.timestamp.ms", "1001",
                        "kinesis.millis.behind", "250"));
        assertThat(rig.runner.getProvenanceEvents()).hasSize(3).allSatisfy(event -> {
            assertThat(event.getEventType()).isEqualTo(ProvenanceEventType.RECEIVE);
            assertThat(event.getTransitUri()).isEqualTo("kinesis://orders/shardId-1");
        });
    }

    @Test
    void aDelimitedBatchNamesItsFirstAndLastMessage() {
        WriterRig rig = new WriterRig("LINE_DELIMITED").write("", "b", "c");

        assertThat(rig.contents()).containsExactly("\nb\nc");
        assertThat(rig.success().getFirst().getAttributes())
                .containsAllEntriesOf(Map.of(
                        "aws.kinesis.first.sequence.number", "100",
                        "aws.kinesis.last.sequence.number", "102",
                        "aws.kinesis.partition.key", "k2",
                        "record.count", "3"));
        assertThat(new WriterRig("DEMARCATOR")
                        .set("Message Demarcator", " → ")
                        .write("a", "b")
                        .contents())
                .containsExactly("a → b");
    }

    @Test
    void jsonKeepsEveryDigitAndPutsEachValueOnALine() {
        WriterRig rig = new WriterRig("JSON")
                .write(
                        "\uFEFF{ \"n\": [9007199254740993,\r\n 12345678901234567.891, 0.00000001] }\n",
                        "\"ping\" [1, 2]",
                        "{\"t\":\"2024-03-10T02:30:00.123456+05:30\"}");

        assertThat(rig.contents()).containsExactly("""
                {"n":[9007199254740993,12345678901234567.891,0.00000001]}
                "ping"
                [1,2]
                {"t":"2024-03-10T02:30:00.123456+05:30"}
                """);
        assertThat(rig.success().getFirst().getAttributes())
                .containsEntry("record.count", "4")
                .containsEntry("mime.type", "application/json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"JSON", "RECORD"})
    void badMessagesGoAloneAndTheirNeighboursKeepTheirValuesAndMetadata(String strategy) {
        WriterRig rig = rig(strategy).set("Output Strategy", "USE_WRAPPER");
        Object[] bad = {
            "{\"a\":",
            "{\"a\":1} secret",
            "{\"a\":1}{",
            "",
            " \n",
            Bytes.of(HexFormat.of().parseHex("7b2261223a22c080227d")),
            Bytes.of(HexFormat.of().parseHex("fffe0080")),
            Bytes.of(HexFormat.of().parseHex("f3899ac2")),
            "{\"a\":".repeat(1001) + "1" + "}".repeat(1001)
        };
        for (Object message : bad) {
            rig.write("{\"a\":0}", message, "{\"id\":2,\"to\":\"ac", "count-9\"}", "{\"a\":4}");

            assertThat(rig.lines()).containsExactly(wrapped(0, "{\"a\":0}"), wrapped(4, "{\"a\":4}"));
            assertThat(rig.failedBytes())
                    .containsExactly(
                            WriterRig.bytes(message), Bytes.utf8("{\"id\":2,\"to\":\"ac"), Bytes.utf8("count-9\"}"));
            rig.failures().getFirst().assertAttributeEquals("aws.kinesis.partition.key", "k1");
            assertThat(rig.reasons()).noneMatch(reason -> reason.isBlank() || reason.contains("secret"));
        }
        assertThat(rig.runner.getCounterValue("Records Consumed")).isEqualTo(5L * bad.length);
        assertThat(rig.runner.getCounterValue("Records Parse Failure")).isEqualTo(3L * bad.length);
    }

    @ParameterizedTest
    @ValueSource(strings = {"JSON", "RECORD"})
    void eachOfAMessagesObjectsCarriesThatMessagesMetadata(String strategy) {
        WriterRig rig = rig(strategy)
                .set("Output Strategy", "INJECT_METADATA")
                .write("{\"a\":1}{\"a\":2}\n{\"a\":3}", "{}", "{\"kinesisMetadata\":1}", "{\"a\":1} 2");

        assertThat(rig.lines())
                .containsExactly(
                        "{\"a\":1," + metadata(0) + "}",
                        "{\"a\":2," + metadata(0) + "}",
                        "{\"a\":3," + metadata(0) + "}",
                        "{" + metadata(1) + "}");
        assertThat(rig.reasons())
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("would overwrite"),
                        reason -> assertThat(reason).contains("object"));
    }

    @Test
    void aKeyStaysTextInsideTheMetadata() {
        WriterRig rig = new WriterRig("JSON")
                .set("Output Strategy", "USE_WRAPPER")
                .write(Aggregates.pack("\"\\\n東", List.of(Bytes.utf8("1"))));

        assertThat(rig.lines()).singleElement().asString().contains("\"partitionKey\":\"\\\"\\\\\\n東\",");
    }

    @Test
    void aCompressedDeadLetterStaysCompressed() {
        Bytes bad = Samples.gzip("{\"a\":");
        WriterRig rig = new WriterRig("JSON")
                .set("Payload Decoding", "CLOUDWATCH_LOGS")
                .write(Samples.logEnvelope("DATA_MESSAGE", 3), Samples.logEnvelope("CONTROL_MESSAGE", 1), bad);

        assertThat(rig.lines()).hasSize(3);
        assertThat(rig.failedBytes()).containsExactly(bad);
        assertThat(rig.runner.getCounterValue("CloudWatch Control Messages Skipped"))
                .isEqualTo(1);
    }

    @Test
    void aMessageThatFailsForWantOfDecodingNamesThatSetting() {
        Bytes archive = Samples.gzip("{}");

        assertThat(new WriterRig("JSON").write(archive).reasons())
                .singleElement()
                .asString()
                .contains("'Payload Decoding'");
        assertThat(WriterRig.records().write(archive).reasons())
                .singleElement()
                .asString()
                .contains("'Payload Decoding'");
        assertThat(new WriterRig("JSON")
                        .set("Payload Decoding", "GZIP")
                        .write(Samples.gzip("{"), Bytes.of(new byte[] {0x1F, (byte) 0x8B, 0}))
                        .reasons())
                .hasSize(2)
                .noneMatch(reason -> reason.contains("'Payload Decoding'"));
    }

    @Test
    void aBatchWithNothingGoodMakesNoEmptyFlowFile() {
        assertThat(new WriterRig("JSON").write("{").success()).isEmpty();
        assertThat(WriterRig.records().write("{").success()).isEmpty();
    }

    @Test
    void aSessionStopsGrowingBetweenRecords() {
        Bytes aggregate = Aggregates.pack("k", Collections.nCopies(BatchFlowFiles.MAX_FLOW_FILES, Bytes.utf8("x")));
        WriterRig rig = new WriterRig("FLOW_FILE").write("first", aggregate, "left for the next session");

        assertThat(rig.taken()).isEqualTo(2);
        assertThat(rig.success()).hasSize(BatchFlowFiles.MAX_FLOW_FILES + 1);
    }

    private static WriterRig rig(String strategy) {
        return strategy.equals("RECORD") ? WriterRig.records() : new WriterRig(strategy);
    }

    private static String metadata(int record) {
        return METADATA.replace("#", Integer.toString(record));
    }

    private static String wrapped(int record, String value) {
        return "{" + metadata(record) + ",\"value\":" + value + "}";
    }
}
