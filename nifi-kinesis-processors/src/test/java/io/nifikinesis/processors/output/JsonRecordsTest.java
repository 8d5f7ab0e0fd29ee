package io.nifikinesis.processors.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.JsonField;
import io.nifikinesis.payload.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordSetWriter;
import org.junit.jupiter.api.Test;

/** RECORD with JsonTreeReader and JsonRecordSetWriter. */
class JsonRecordsTest {

    private static final String DECLARED = """
            {"type":"record","name":"r","fields":[{"name":"id","type":"int"},
            {"name":"note","type":["null","string"],"default":null}]}""";

    @Property(tries = 6, seed = "7")
    void aBatchGivesWhatNiFiMakesOfEachMessageAlone(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        for (String[] settings : List.of(new String[0], new String[] {"Date Format", "yyyy-MM-dd"})) {
            JsonTreeReader readers = new JsonTreeReader();
            JsonRecordSetWriter writers = new JsonRecordSetWriter();
            WriterRig rig = new WriterRig("RECORD")
                    .reader(readers, settings)
                    .writer(writers, "output-grouping", "output-oneline");
            List<String> messages = Stream.generate(() -> Samples.spaced(Samples.object(random, 3), random))
                    .limit(600)
                    .toList();
            List<String> expected = new ArrayList<>();
            for (String message : messages) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                try (RecordReader reader = readers.createRecordReader(
                                Map.of(), Bytes.utf8(message).stream(), -1, rig.runner.getLogger());
                        RecordSetWriter writer =
                                writers.createWriter(rig.runner.getLogger(), reader.getSchema(), out, Map.of())) {
                    writer.write(reader.createRecordSet());
                } catch (IOException | RuntimeException e) {
                    continue;
                }
                expected.add(withoutAddresses(out.toString(UTF_8)));
            }

            assertThat(rig.write(messages.toArray()).lines())
                    .hasSizeGreaterThan(500)
                    .map(JsonRecordsTest::withoutAddresses)
                    .isEqualTo(expected);
            assertThat(rig.success()).hasSize(1);
        }
    }

    @Test
    void noMessageIsRetypedOrPaddedByItsNeighbours() {
        String[] messages = {
            "{\"v\":1,\"z\":null}",
            "{\"v\":\"007\",\"z\":null}",
            "{\"v\":9007199254740993,\"z\":null}",
            "{\"v\":1.5,\"z\":null}",
            "{\"id\":1}",
            "{\"id\":2,\"x\":{\"y\":5}}",
            "{\"id\":3}"
        };

        assertThat(WriterRig.records().write((Object[]) messages).contents())
                .containsExactly(String.join("\n", messages));
    }

    @Test
    void aScalarIsRefusedAndSwallowsNothing() {
        WriterRig rig = WriterRig.records()
                .write("{\"n\":1}", "\"ping\"", "{\"n\":2}", "[]", "[1,{\"n\":3}]", "[{\"n\":4},{\"n\":5}]");

        assertThat(rig.lines()).containsExactly("{\"n\":1}", "{\"n\":2}", "{\"n\":4}", "{\"n\":5}");
        assertThat(rig.failures()).hasSize(3);
    }

    @Test
    void aDateIsReadAsOneAfterAPlainStringOfTheSameShape() {
        WriterRig rig = WriterRig.records()
                .reader(new JsonTreeReader(), "Date Format", "yyyy-MM-dd")
                .jsonWriter("Date Format", "dd.MM.yyyy")
                .write("{\"d\":\"soon\",\"z\":null}", "{\"d\":\"2024-03-10\",\"z\":null}");

        assertThat(rig.lines()).containsExactly("{\"d\":\"soon\",\"z\":null}", "{\"d\":\"10.03.2024\",\"z\":null}");
    }

    @Test
    void anUntypedTimestampAndALongIntegerAreUnchanged() {
        String message = "{\"t\":\"2024-03-10T02:30:00.123456+05:30\",\"n\":9007199254740993,\"z\":null}";

        assertThat(WriterRig.records().write(message, "{\"n\":0.5}").lines()).containsExactly(message, "{\"n\":0.5}");
    }

    @Test
    void aTypedTimestampKeepsItsInstantAndMicroseconds() {
        String format = "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX";
        String time = "2024-03-10T02:30:00.123456+05:30";
        WriterRig rig = WriterRig.records()
                .reader(new JsonTreeReader(), "Timestamp Format", format)
                .jsonWriter("Timestamp Format", format)
                .write("{\"t\":\"" + time + "\",\"z\":null}");

        assertThat(OffsetDateTime.parse(
                        JsonField.parse("/t").find(Bytes.utf8(rig.lines().getFirst()))))
                .isAtSameInstantAs(OffsetDateTime.parse(time));
    }

    @Test
    void differentSchemasShareOneArray() {
        WriterRig rig = WriterRig.records()
                .writer(new JsonRecordSetWriter())
                .write("{\"a\":1}", "{\"b\":2}", "{\"a\":3}", "{\"c\":4}");

        assertThat(rig.contents()).containsExactly("[{\"a\":1},{\"b\":2},{\"a\":3},{\"c\":4}]");
        rig.success().getFirst().assertAttributeEquals("record.count", "4");
    }

    @Test
    void aSchemaAttributeDescribesEveryRecordOfItsFlowFile() {
        WriterRig rig = WriterRig.records()
                .jsonWriter("Schema Write Strategy", "full-schema-attribute")
                .write("{\"first\":1}", "{\"first\":2}", "{\"second\":3}");

        assertThat(rig.contents()).containsExactly("{\"first\":1}\n{\"first\":2}", "{\"second\":3}");
        assertThat(rig.success().getLast().getAttribute("avro.schema"))
                .contains("second")
                .doesNotContain("first");
    }

    @Test
    void aDeclaredSchemaConvertsEachMessageAndRefusesThoseItCannot() {
        WriterRig rig = WriterRig.records()
                .reader(new JsonTreeReader(), "schema-access-strategy", "schema-text-property", "schema-text", DECLARED)
                .write("{\"id\":1,\"note\":null}", "{\"id\":\"secret\"}", "{\"id\":\"3\",\"note\":null,\"unknown\":0}");

        assertThat(rig.lines()).containsExactly("{\"id\":1,\"note\":null}", "{\"id\":3,\"note\":null}");
        assertThat(rig.reasons())
                .singleElement()
                .asString()
                .contains("Record Reader")
                .doesNotContain("secret");
    }

    @Test
    void aMessageThatTheWriterRefusesPutsNothingInSuccessOrInTheLog() {
        String bad = "{\"id\":2} {\"id\":\"secret\"}";
        WriterRig rig = WriterRig.records()
                .jsonWriter("schema-access-strategy", "schema-text-property", "schema-text", DECLARED)
                .write("{\"id\":1}", bad, "{\"id\":3}");

        assertThat(rig.contents()).containsExactly("{\"id\":1,\"note\":null}\n{\"id\":3,\"note\":null}");
        assertThat(rig.failedBytes()).containsExactly(Bytes.utf8(bad));
        assertThat(rig.reasons())
                .singleElement()
                .asString()
                .contains("Record Writer")
                .doesNotContain("secret");
        assertThat(rig.runner.getLogger().getErrorMessages()).isEmpty();
        assertThat(rig.runner.getCounterValue("Records Consumed")).isEqualTo(3);
    }

    @Test
    void aMessageThatFailsAfterThousandsOfRecordsPutsNothingInSuccess() {
        WriterRig rig = WriterRig.records()
                .reader(new JsonTreeReader(), "schema-access-strategy", "schema-text-property", "schema-text", DECLARED)
                .write("{\"id\":1}", "{\"id\":2}".repeat(2500) + "{\"id\":\"x\"}", "{\"id\":3}".repeat(2000));

        assertThat(rig.lines()).hasSize(2001).noneMatch(line -> line.contains("2"));
        assertThat(rig.failures()).hasSize(1);
    }

    @Test
    void theReadersOwnSettingsStand() {
        WriterRig rig = WriterRig.records()
                .reader(new JsonTreeReader(), "Allow Comments", "true")
                .write("/* c */ {\"a\":1}", "{\"a\":");
        assertThat(rig.lines()).containsExactly("{\"a\":1}");
        assertThat(rig.failures()).hasSize(1);

        rig.reader(new JsonTreeReader(), "starting-field-strategy", "NESTED_FIELD", "starting-field-name", "items")
                .write("{\"items\":[{\"a\":1},{\"a\":2}]}", "{\"items\":[{\"a\":3}]}");
        assertThat(rig.lines()).containsExactly("{\"a\":1}", "{\"a\":2}", "{\"a\":3}");
    }

    /** NiFi writes an array that stands among strings as Java prints it, with an address that is new each time. */
    private static String withoutAddresses(String json) {
        return json.replaceAll("Object;@\\p{XDigit}+", "Object");
    }
}
