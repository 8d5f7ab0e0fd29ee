package io.nifikinesis.processors;

import static io.nifikinesis.Results.attribute;
import static io.nifikinesis.Results.contents;
import static io.nifikinesis.processors.DeadLetterRig.parseFailure;
import static io.nifikinesis.processors.DeadLetterRig.rowOf;
import static io.nifikinesis.processors.DeadLetterRig.rows;
import static io.nifikinesis.processors.DeadLetterRig.rowsOf;
import static io.nifikinesis.processors.DeadLetterRig.wrap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableList;
import io.nifikinesis.deadletter.RowWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated("changes the JVM's time zone")
class WrapDeadLetterTest {

    @Test
    void aRowHoldsThePayloadReasonAndOriginWithTimesInUtc() {
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kolkata"));
        try {
            assertThat(rowOf("{\"é\n".getBytes(UTF_8), parseFailure("k", "49"))
                            .replaceFirst("\\d{4}-[\\d :.-]{18}", "NOW"))
                    .isEqualTo("""
                            {"error_message":"Unexpected character","failure_timestamp":"NOW","raw_payload":"{\\"é\\n",\
                            "structured_payload":null,"format_version":1,"source_stream":"orders",\
                            "shard_id":"shardId-000000000001","partition_key":"k","sequence_number":"49",\
                            "subsequence_number":3,"arrival_timestamp":"2026-01-31 12:00:00.123"}
                            """);
        } finally {
            TimeZone.setDefault(zone);
        }
    }

    @Test
    void theShippedSqlHasEveryColumnOfARowAndNoOther() throws IOException {
        List<String> columns = ImmutableList.copyOf(
                new ObjectMapper().readTree(rowOf(new byte[0], Map.of())).fieldNames());

        assertThat(columnsIn("table.sql")).isEqualTo(columns);
        assertThat(columnsIn("widen.sql")).isEqualTo(columns.subList(4, columns.size()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"snowpipe", "aws.kinesis", "aws.kinesis.firehose"})
    void eachPublishersErrorIsAReason(String prefix) throws IOException {
        String row = rowOf(new byte[1], Map.of(prefix + ".error.message", "Too large"));

        assertThat(column(row, "error_message")).containsExactly("Too large");
    }

    @Test
    void withoutAReasonTheFallbackNamesTheStep() throws IOException {
        TestRunner runner = TestRunners.newTestRunner(WrapDeadLetter.class);
        runner.setProperty("Fallback Reason", "${step} failed");
        runner.enqueue("x", Map.of("step", "Jolt", "record.error.message", " "));
        runner.run();

        assertThat(column(rows(runner), "error_message")).containsExactly("Jolt failed");
    }

    @Test
    void aFallbackReasonThatCannotBeEvaluatedStillGivesTheRow() throws IOException {
        TestRunner runner = TestRunners.newTestRunner(WrapDeadLetter.class);
        runner.setProperty("Fallback Reason", "Jolt failed in ${day:toDate('yyyy-MM-dd')}");
        runner.enqueue("x", Map.of("day", "secret"));
        runner.run();

        assertThat(column(rows(runner), "raw_payload")).containsExactly("x");
        assertThat(column(rows(runner), "error_message").getFirst())
                .startsWith("Jolt failed in")
                .contains("expression failed")
                .doesNotContain("secret");
    }

    @Test
    void aLongReasonIsCutButStaysValidText() throws IOException {
        String row = rowOf(new byte[1], Map.of("record.error.message", "😀".repeat(100_000)));

        assertThat(column(row, "error_message").getFirst()).hasSize(4096).endsWith("😀?...");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":1.10}\n{\"a\":2}",
                "\uFEFF{\"a\":1.10}\r\n\r\n{\"a\":2}\r\n",
                "[ {\n  \"a\" : 1.10\n}, {\n  \"a\" : 2\n} ]"
            })
    void eachRecordIsARowHoweverTheFileIsLaidOut(String records) {
        assertThat(rowsOf(records, Map.of()).lines())
                .satisfiesExactly(
                        row -> assertThat(row).contains("\"raw_payload\":null,\"structured_payload\":{\"a\":1.10},"),
                        row -> assertThat(row).contains("\"structured_payload\":{\"a\":2},"));
    }

    @Test
    void aRecordNeverGetsTheKeyOfAnotherMessageInItsBatch() throws IOException {
        Map<String, String> batch = parseFailure("last-key", "1");
        batch.put("aws.kinesis.last.sequence.number", "2");

        String rows = rowsOf("""
                {"a":1,"kinesisMetadata":{"stream":"s","shardId":"x","sequenceNumber":"7","subSequenceNumber":2,"partitionKey":"own","approximateArrival":1769860800123}}
                {"a":2}""", batch);

        assertThat(column(rows, "partition_key")).containsExactly("own", "null");
        assertThat(column(rows, "sequence_number")).containsExactly("7", "null");
        assertThat(column(rows, "source_stream")).containsExactly("s", "orders");
        assertThat(column(rows, "arrival_timestamp")).containsExactly("2026-01-31 12:00:00.123", "null");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"text\"",
                "null",
                "{\"a\":1,\"a\":2}",
                "{\"a\":1e400}",
                "{\"a\":1.2345678901234567e3}",
                "{\"a\":123456789012345678901234567890123456789}",
                "{\"a\":\"\\ud800\"}",
                "{\"\\ud800\":1}",
                "{\"\\udc00\":1}"
            })
    void whatAVariantWouldRefuseOrChangeIsKeptAsText(String record) throws IOException {
        assertThat(column(rowsOf(record, Map.of()), "raw_payload")).containsExactly(record);
    }

    @Test
    void aMessagePastTheLimitFailsUnchangedWithTheReason() {
        byte[] message = new byte[RowWriter.MAX_PAYLOAD_BYTES + 1];

        TestRunner runner = wrap("RAW", message, Map.of());

        runner.assertAllFlowFilesTransferred("failure", 1);
        assertThat(runner.getFlowFilesForRelationship("failure").getFirst().getData())
                .isEqualTo(message);
        assertThat(attribute(runner, "failure", "dead.letter.error.message").getFirst())
                .contains("16777217 bytes");
    }

    @Test
    void largeRecordsGoAlone() {
        String large = "{\"a\":\"" + "x".repeat(1 << 20) + "\"}";
        String tooLarge = "{\"a\":\"" + "x".repeat(RowWriter.MAX_PAYLOAD_BYTES) + "\"}";

        TestRunner runner =
                wrap("RECORDS", String.join("\n", "{}", large, tooLarge, "{}").getBytes(UTF_8), Map.of());

        assertThat(attribute(runner, "success", "record.count")).containsExactlyInAnyOrder("1", "2");
        assertThat(contents(runner, "failure").equals(List.of(tooLarge))).isTrue();
        assertThat(runner.getCounterValue("Dead Letters Wrapped")).isEqualTo(3);
    }

    private static List<String> columnsIn(String script) throws IOException {
        return Pattern.compile("\\b([a-z_]+) (VARCHAR|VARIANT|NUMBER|TIMESTAMP_NTZ)[,;\\n]")
                .matcher(Files.readString(Path.of("../nifi-kinesis-dlq-flow/sql", script)))
                .results()
                .map(column -> column.group(1))
                .toList();
    }

    private static List<String> column(String rows, String name) throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class).<JsonNode>readValues(rows).readAll().stream()
                        .map(row -> row.get(name).asText())
                        .toList();
    }
}
