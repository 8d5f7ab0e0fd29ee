package io.nifikinesis.processors;

import static io.nifikinesis.Results.attribute;
import static io.nifikinesis.Results.contents;
import static io.nifikinesis.processors.DeadLetterRig.parseFailure;
import static io.nifikinesis.processors.DeadLetterRig.rowOf;
import static io.nifikinesis.processors.DeadLetterRig.rowsOf;
import static io.nifikinesis.processors.DeadLetterRig.unwrap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import io.nifikinesis.Results;
import io.nifikinesis.payload.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnwrapDeadLetterTest {
    private static final String KEY = "aws.kinesis.partition.key";
    private static final String[] DEFAULT_CSV = {"Skip Header Line", "true"};
    private static final String[] EXACT_CSV = {
        "CSV Format", "rfc-4180", "schema-access-strategy", "csv-header-derived", "Trim double quote", "false"
    };

    @Test
    void aMessageCarriesItsOwnKeyAndNothingOfTheFailure() {
        TestRunner runner = unwrap("""
                {"RAW_PAYLOAD":"a","Partition_Key":"007","OTHER":1}
                {"raw_payload":"","structured_payload":null}""");

        assertThat(contents(runner, "success")).containsExactly("a", "");
        assertThat(attribute(runner, "success", KEY)).containsExactly("007", null);
        assertThat(runner.getFlowFilesForRelationship("success").getFirst().getAttributes())
                .containsOnlyKeys(KEY, "uuid", "filename", "path");
    }

    @Test
    void aRecordIsExactWhetherNestedOrAsTextAndFindsItsKeyInItsMetadata() {
        TestRunner runner = unwrap("""
                [{"structured_payload":{"n":0.12345678901234567890,"kinesisMetadata":{"partitionKey":"k"}}},
                 {"RAW_PAYLOAD":"","STRUCTURED_PAYLOAD":"{\\n  \\"n\\": 1.10\\n}"}]""");

        assertThat(contents(runner, "success")).containsExactly("{\"n\":0.12345678901234567890}", "{\"n\":1.10}");
        assertThat(attribute(runner, "success", KEY)).containsExactly("k", null);
    }

    @Test
    void onlyARowWithTheSameCompleteOriginAndBytesIsACopy() {
        String row = rowOf("a".getBytes(UTF_8), parseFailure("k", "1"));
        String otherBytes = rowOf("b".getBytes(UTF_8), parseFailure("k", "1"));
        String otherOrigin = rowOf("a".getBytes(UTF_8), parseFailure("k", "2"));
        String noOrigin = rowOf("c".getBytes(UTF_8), Map.of());
        String equalRecords = rowsOf("{}\n{}\n7\n7", parseFailure("k", "3"));

        TestRunner runner = unwrap(row + otherBytes + row + otherOrigin + noOrigin + noOrigin + equalRecords);

        assertThat(contents(runner, "success")).containsExactly("a", "b", "a", "c", "c", "{}", "{}", "7", "7");
        assertThat(runner.getCounterValue("Duplicates Dropped")).isEqualTo(1);
        assertThat(runner.getCounterValue("Dead Letters Unwrapped")).isEqualTo(9);
    }

    @Test
    void csvIsExactWithABomCrlfBlankLinesAndEitherSpellingOfNull() {
        TestRunner runner = csv(EXACT_CSV, """
                \uFEFFRAW_PAYLOAD,STRUCTURED_PAYLOAD,PARTITION_KEY,FORMAT_VERSION\r
                " a,""b""\\n
                ",,007,1\r
                \\N,"{""n"":1.10}",\\N,\\N\r
                \\N,\\N,k,1\r
                \r
                "data:;base64,",,k,1\r
                """);

        assertThat(contents(runner, "success")).containsExactly(" a,\"b\"\\n\n", "{\"n\":1.10}", "\\N", "");
        assertThat(attribute(runner, "success", KEY)).containsExactly("007", null, "k", "k");
    }

    @Test
    void anyTextAndKeyComeBackFromCsv() {
        List<String> pieces =
                List.of("\"", "\\", "\\N", ",", "\n", "\r", "\t", " ", "#", "007", "null", "é", "😀", "\uFEFF");
        Random random = new Random(6);
        List<String> texts = Stream.generate(() -> random.ints(1 + random.nextInt(4), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(Collectors.joining()))
                .limit(2000)
                .toList();
        StringBuilder export = new StringBuilder("RAW_PAYLOAD,STRUCTURED_PAYLOAD,PARTITION_KEY\n");
        texts.forEach(text -> export.append("\"%1$s\",,\"%1$s\"\n".formatted(text.replace("\"", "\"\""))));

        TestRunner runner = csv(EXACT_CSV, export.toString());

        assertThat(contents(runner, "success")).isEqualTo(texts);
        assertThat(attribute(runner, "success", KEY)).isEqualTo(texts);
    }

    @Test
    void aVersionWrittenAsADecimalIsTheSameVersion() {
        TestRunner runner = csv(EXACT_CSV, "raw_payload,format_version\na,1.0\n");

        assertThat(contents(runner, "success")).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {";", "\t"})
    void anotherSeparatorIsNamedAsTheCause(String separator) {
        TestRunner runner = csv(EXACT_CSV, "raw_payload,partition_key\na,k\n".replace(",", separator));

        assertThat(error(runner)).contains("'Value Separator'");
    }

    @Test
    void theDefaultCsvReaderServesWhereItChangesNothing() {
        TestRunner runner =
                csv(DEFAULT_CSV, "raw_payload,partition_key,format_version\n\"not, \"\"json\"\" at all\",k,1\n");

        assertThat(contents(runner, "success")).containsExactly("not, \"json\" at all");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"a\n\",k", "\" a\",k", "a\\tb,k", "a,k ", "1.10,k", "a,007"})
    void whatTheDefaultCsvReaderWouldChangeIsRefusedWithTheRemedy(String row) {
        TestRunner runner = csv(DEFAULT_CSV, "raw_payload,partition_key\n" + row + "\n");

        runner.assertAllFlowFilesTransferred("failure", 1);
        assertThat(error(runner)).containsAnyOf("RFC 4180", "Use String Fields From Header");
    }

    @Test
    void avroIsReadWithTextOrNestedRecords() throws IOException {
        Schema nested =
                SchemaBuilder.record("nested").fields().requiredLong("n").endRecord();
        Schema schema = SchemaBuilder.record("row")
                .fields()
                .optionalString("RAW_PAYLOAD")
                .optionalString("PARTITION_KEY")
                .name("STRUCTURED_PAYLOAD")
                .type()
                .optional()
                .type(nested)
                .endRecord();
        ByteArrayOutputStream avro = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer =
                new DataFileWriter<>(new GenericDatumWriter<GenericRecord>(schema)).create(schema, avro)) {
            writer.append(new GenericRecordBuilder(schema)
                    .set("RAW_PAYLOAD", " é\\\n")
                    .set("PARTITION_KEY", "007")
                    .build());
            writer.append(new GenericRecordBuilder(schema)
                    .set(
                            "STRUCTURED_PAYLOAD",
                            new GenericRecordBuilder(nested)
                                    .set("n", Long.MAX_VALUE)
                                    .build())
                    .build());
        }

        TestRunner runner = unwrap(avro.toByteArray(), new AvroReader());

        assertThat(contents(runner, "success")).containsExactly(" é\\\n", "{\"n\":9223372036854775807}");
        assertThat(attribute(runner, "success", KEY)).containsExactly("007", null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"raw_payload":"secret","format_version":2} | upgrade
            {"raw_payload":"data:;base64,secret!"}      | not Base64
            {"structured_payload":"secret"}             | not one JSON value
            {"payload":"secret"}                        | no value in raw_payload
            {"raw_payload":"secret\\ud800"}             | surrogate
            {"raw_payload":secret}                      | Invalid JSON
            """)
    void anUnusableRowFailsTheWholeExportWithoutBeingQuoted(String row, String cause) {
        String export = "{\"raw_payload\":\"good\"}\n" + row;

        TestRunner runner = unwrap(export);

        runner.assertAllFlowFilesTransferred("failure", 1);
        assertThat(contents(runner, "failure")).containsExactly(export);
        assertThat(error(runner)).startsWith("Row 2: ").contains(cause).doesNotContain("secret");
    }

    @Test
    void aReadersOwnMessageIsNotPassedOn() {
        TestRunner runner = unwrap("secret,columns");

        assertThat(error(runner)).contains("JsonParseException").doesNotContain("secret");
        assertThat(runner.getLogger().getErrorMessages()).singleElement().satisfies(message -> {
            assertThat(message.getThrowable()).isNull();
            assertThat(message.getMsg()).doesNotContain("secret");
        });
    }

    @Test
    void whatAReaderLogsAboutARowReachesNoBulletin() {
        TestRunner runner = unwrap("raw_payload\nsecret\n".getBytes(UTF_8), new TalkativeReader(), EXACT_CSV);

        assertThat(contents(runner, "success")).containsExactly("secret");
        assertThat(Results.bulletins(runner)).isEmpty();
    }

    @Test
    void aGzippedExportIsRefusedWithTheRemedy() {
        byte[] export = Samples.gzip("{\"raw_payload\":\"a\"}").toArray();

        assertThat(error(unwrap(export, new JsonTreeReader()))).contains("COMPRESSION = NONE");
    }

    /** Tables keep such rows for years, so the file must never change. */
    @Test
    void storedRowsOfFormatVersion1StillOpen() throws IOException {
        TestRunner runner = unwrap(Resources.toString(Resources.getResource("dead-letters-v1.ndjson"), UTF_8));

        assertThat(runner.getFlowFilesForRelationship("success"))
                .extracting(MockFlowFile::getData)
                .containsExactly(
                        "{\"city\":\"東京\",\r\n".getBytes(UTF_8),
                        HexFormat.of().parseHex("fffe0080"),
                        new byte[0],
                        "data:;base64,QQ==".getBytes(UTF_8),
                        "{\"price\":1.10}".getBytes(UTF_8),
                        "{\"a\":1,\"a\":2}".getBytes(UTF_8));
        assertThat(attribute(runner, "success", KEY)).containsExactly("007", "é", "k", "k", "own", null);
        assertThat(runner.getCounterValue("Duplicates Dropped")).isEqualTo(1);
    }

    @Test
    void anExportPastTheRowLimitIsRefusedWhole() {
        String row = """
                {"raw_payload":"a","source_stream":"s","shard_id":"x","sequence_number":"1","subsequence_number":0}
                """;

        TestRunner runner = unwrap(row.repeat(UnwrapDeadLetter.MAX_ROWS + 1));

        runner.assertAllFlowFilesTransferred("failure", 1);
        assertThat(error(runner)).contains("smaller files");
    }

    private static TestRunner csv(String[] settings, String export) {
        return unwrap(export.getBytes(UTF_8), new CSVReader(), settings);
    }

    private static String error(TestRunner runner) {
        return attribute(runner, "failure", "dead.letter.error.message").getFirst();
    }

    public static final class TalkativeReader extends CSVReader {
        @Override
        public RecordReader createRecordReader(
                Map<String, String> variables, InputStream in, long length, ComponentLog log)
                throws IOException, SchemaNotFoundException {
            log.warn("Reading the row secret");
            return super.createRecordReader(variables, in, length, log);
        }
    }
}
