package io.nifikinesis.processors.put;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.LocalDeliveryStream;
import java.util.List;
import org.apache.nifi.avro.AvroRecordSetWriter;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.csv.CSVRecordSetWriter;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class FirehoseTest {
    private final PublisherRig rig = PublisherRig.firehose("RECORDS");
    private final LocalDeliveryStream stream = rig.deliveryStream();

    @AfterEach
    void close() {
        rig.close();
    }

    private String delivered() {
        return new String(stream.delivered(), UTF_8);
    }

    private void sendTwoCsvFiles(ControllerService writer, String... settings) throws Exception {
        rig.service("Record Reader", new CSVReader());
        rig.service("Record Writer", writer, settings);
        rig.send("id,n\na,1\nb,2\n");
        rig.send("id,n\nc,3");
    }

    @Test
    void theNewlineCountsTowardTheLimit() {
        String fits = '"' + "x".repeat(1_024_000 - 3) + '"';
        String tooLarge = '"' + "y".repeat(1_024_000 - 2) + '"';

        rig.set("Input Format", "JSON").send("[{\"a\": 1},\n" + tooLarge + ",{\"b\": 2}," + fits + "]");

        assertThat(delivered().equals("{\"a\":1}\n{\"b\":2}\n" + fits + "\n")).isTrue();
        assertThat(rig.only("invalid").getSize()).isEqualTo(1_024_001);
        rig.only("invalid").assertAttributeEquals("aws.kinesis.firehose.error.code", "RecordTooLarge");
    }

    @Test
    void aWholeFlowFileGetsNoDelimiter() {
        byte[] content = {1, (byte) 0xFF, 0};
        rig.set("Input Format", "FLOW_FILE").set("Pack Records", "true").runner.enqueue(content);
        rig.runner.enqueue(content);

        rig.run();

        assertThat(stream.records()).containsExactly(content, content);
        rig.runner.assertAllFlowFilesContainAttribute(AbstractPutProcessor.SUCCESS, "aws.kinesis.firehose.record.id");
    }

    @ParameterizedTest
    @CsvSource({"false, 10000", "true, 20"})
    void packingFillsRecordsWithWholeLines(String pack, int records) {
        List<String> lines = PublisherRig.texts(10_000, "%0199d"::formatted);

        rig.set("Input Format", "LINES").set("Pack Records", pack).send(String.join("\r\n", lines));

        assertThat(stream.records())
                .hasSize(records)
                .allMatch(record -> record.length % 200 == 0 && record.length <= 500 * 200);
        assertThat(delivered().lines().sorted().toList()).isEqualTo(lines);
    }

    @Test
    void aCallStaysWithinFourMebibytes() {
        rig.set("Input Format", "LINES").send(("x".repeat(100_000) + "\n").repeat(100));

        assertThat(stream.recordCount()).isEqualTo(100);
        assertThat(rig.aws.refusedCalls(AwsError.INVALID_ARGUMENT) + rig.aws.refusedCalls(AwsError.VALIDATION))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({"output-array, false", "output-array, true", "output-oneline, false"})
    void anyJsonWriterGivesNdjson(String grouping, String pretty) throws Exception {
        sendTwoCsvFiles(new JsonRecordSetWriter(), "output-grouping", grouping, "Pretty Print JSON", pretty);

        assertThat(delivered()).isEqualTo("{\"id\":\"a\",\"n\":1}\n{\"id\":\"b\",\"n\":2}\n{\"id\":\"c\",\"n\":3}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\n", "\\r\\n"})
    void csvHasNoHeaderAndOneNewline(String separator) throws Exception {
        sendTwoCsvFiles(new CSVRecordSetWriter(), "Record Separator", separator);

        assertThat(delivered()).isEqualTo("a,1\nb,2\nc,3\n");
    }

    @Test
    void aBinaryWriterIsRefusedWithTheRemedy() throws Exception {
        sendTwoCsvFiles(new AvroRecordSetWriter());

        assertRefused();
    }

    @Test
    void aCompressingWriterIsRefusedWithTheRemedy() throws Exception {
        sendTwoCsvFiles(new JsonRecordSetWriter(), "compression-format", "gzip");

        assertRefused();
    }

    private void assertRefused() {
        assertThat(stream.recordCount()).isZero();
        assertThat(rig.flowFiles("failure"))
                .hasSize(2)
                .allMatch(flowFile -> flowFile.getAttribute("aws.kinesis.firehose.error.message")
                        .contains("FLOW_FILE"));
    }

    @Test
    void verifyRefusesAStreamThatIsFedFromKinesis() {
        rig.set("Input Format", "LINES");
        assertThat(rig.verify().getFirst().getOutcome()).isEqualTo(ConfigVerificationResult.Outcome.SUCCESSFUL);
        stream.setKinesisSource(true);
        assertThat(rig.verify().getFirst().getExplanation()).contains("only a Direct PUT stream");
    }
}
