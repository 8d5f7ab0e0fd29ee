package io.nifikinesis.processors.put;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StoredRecord;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.nifi.avro.AvroRecordSetWriter;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.csv.CSVRecordSetWriter;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.text.FreeFormTextRecordSetWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class RecordsTest {
    private static final String SCHEMA = """
            {"type":"record","name":"r","fields":[{"name":"id","type":"string"},{"name":"n","type":"int"}]}""";
    private static final String CSV = "id,n\na,1\nb,2\na,3\n";

    private final PublisherRig rig =
            PublisherRig.records("RECORDS").set("Partition Key Field", "/id").set("Retry Timeout", "0 sec");
    private final LocalStream stream = rig.stream(1);

    @AfterEach
    void close() {
        rig.close();
    }

    private void failKeyOnce(String key) {
        rig.aws.inject(
                Fault.rejectEntries(entry -> key.equals(entry.partitionKey())).times(1));
    }

    @Test
    void theFailedPartIsInTheWritersFormatIfTheReaderReadsThat() throws Exception {
        rig.service("Record Reader", new JsonTreeReader());
        rig.service("Record Writer", new JsonRecordSetWriter());
        failKeyOnce("b");

        rig.send("[{\"id\":\"a\",\"n\":1},{\"id\":\"b\",\"n\":2},{\"id\":\"a\",\"n\":3}]");
        assertThat(rig.contents("failure")).containsExactly("[{\"id\":\"b\",\"n\":2}]");
        rig.loopFailuresBack();

        assertThat(PublisherRig.texts(stream))
                .containsExactly("{\"id\":\"a\",\"n\":1}", "{\"id\":\"a\",\"n\":3}", "{\"id\":\"b\",\"n\":2}");
    }

    @Test
    void theFailedPartLoopsBackEvenIfTheReaderCannotReadTheWritersFormat() throws Exception {
        rig.service("Record Reader", new CSVReader());
        rig.service("Record Writer", new JsonRecordSetWriter());
        failKeyOnce("a");

        rig.send(CSV);
        rig.only("failure").assertAttributeEquals("mime.type", Envelope.MIME_TYPE);
        rig.loopFailuresBack();

        assertThat(PublisherRig.byKey(stream.records()))
                .isEqualTo(Map.of(
                        "a",
                        List.of("{\"id\":\"a\",\"n\":1}", "{\"id\":\"a\",\"n\":3}"),
                        "b",
                        List.of("{\"id\":\"b\",\"n\":2}")));
    }

    @Test
    void eachAvroMessageCanBeReadAlone() throws Exception {
        rig.service("Record Reader", new CSVReader());
        rig.service("Record Writer", new AvroRecordSetWriter());

        rig.send(CSV);

        List<Object> numbers = new ArrayList<>();
        for (StoredRecord record : stream.records()) {
            try (DataFileStream<GenericRecord> avro =
                    new DataFileStream<>(new ByteArrayInputStream(record.data()), new GenericDatumReader<>())) {
                avro.forEach(row -> numbers.add(row.get("n")));
            }
        }
        assertThat(numbers).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void aCsvMessageHasTheWritersHeaderAndNoLastLineEnd() throws Exception {
        rig.service("Record Reader", new CSVReader());
        rig.service("Record Writer", new CSVRecordSetWriter());

        rig.send(CSV);

        assertThat(PublisherRig.texts(stream)).containsExactlyInAnyOrder("id,n\na,1", "id,n\nb,2", "id,n\na,3");
    }

    @Test
    void whenTheReaderCannotGoOnTheOriginalIsInvalid() throws Exception {
        rig.service(
                "Record Reader",
                new JsonTreeReader(),
                "schema-access-strategy",
                "schema-text-property",
                "schema-text",
                SCHEMA);
        rig.service("Record Writer", new JsonRecordSetWriter());
        String content = "{\"id\":\"a\",\"n\":1}\n{\"id\":\"b\",\"n\":2}\n{\"id\": secret}\n{\"id\":\"c\",\"n\":4}";
        failKeyOnce("b");

        rig.send(content);

        assertThat(PublisherRig.texts(stream)).containsExactly("{\"id\":\"a\",\"n\":1}");
        assertThat(rig.contents("failure")).containsExactly("[{\"id\":\"b\",\"n\":2}]");
        rig.only("invalid").assertContentEquals(content);
        rig.only("invalid").assertAttributeEquals("records.sent", "1");
        assertThat(rig.bulletins())
                .anyMatch(text -> text.contains("after record 2"))
                .noneMatch(text -> text.contains("secret"));
    }

    @Test
    void aRecordThatTheWriterRefusesCostsOnlyItself() throws Exception {
        rig.service("Record Reader", new CSVReader());
        useJsonWriter(SCHEMA);
        String content = "id,n\na,1\na,secret\na,3\n";

        rig.send(content);

        assertThat(PublisherRig.texts(stream)).containsExactly("{\"id\":\"a\",\"n\":1}", "{\"id\":\"a\",\"n\":3}");
        rig.only("invalid").assertContentEquals(content);
        assertThat(rig.only("invalid").getAttribute("aws.kinesis.error.message"))
                .contains("Record 2")
                .doesNotContain("secret");
    }

    @Test
    void aBrokenTemplateIsNamedAsTheCause() throws Exception {
        rig.service("Record Reader", new CSVReader());
        rig.service("Record Writer", new FreeFormTextRecordSetWriter(), "Text", "${hostname}");

        rig.send(CSV);

        rig.only("invalid").assertContentEquals(CSV);
        assertThat(rig.only("invalid").getAttribute("aws.kinesis.error.message"))
                .contains("Check its template");
    }

    @Test
    void aWriterWhoseSchemaIsBrokenIsAFailureAndNoEndlessRollback() throws Exception {
        rig.service("Record Reader", new CSVReader());
        useJsonWriter("${day:toDate('yyyy')}");

        rig.runner.enqueue(CSV, Map.of("day", "soon"));
        rig.run();

        rig.only("failure").assertAttributeEquals("aws.kinesis.error.code", "RecordServiceFailed");
    }

    @Test
    void aMissingSchemaIsAFailureAndNotTheDatasFault() throws Exception {
        rig.service(
                "Record Reader",
                new JsonTreeReader(),
                "schema-access-strategy",
                "schema-text-property",
                "schema-text",
                "${schema}");
        rig.service("Record Writer", new JsonRecordSetWriter());

        rig.send("{}");

        rig.only("failure").assertAttributeEquals("aws.kinesis.error.code", "RecordServiceFailed");
    }

    private void useJsonWriter(String schema) throws Exception {
        rig.service(
                "Record Writer",
                new JsonRecordSetWriter(),
                "schema-access-strategy",
                "schema-text-property",
                "schema-text",
                schema);
    }
}
