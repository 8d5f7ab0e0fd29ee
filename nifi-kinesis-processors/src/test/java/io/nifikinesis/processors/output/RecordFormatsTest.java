package io.nifikinesis.processors.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import com.google.common.collect.Streams;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.avro.AvroRecordSetWriter;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.csv.CSVRecordSetWriter;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** RECORD with other readers and writers, and with services that fail. */
class RecordFormatsTest {

    private static final String OLD =
            "{\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"v\",\"type\":\"int\"}]}";
    private static final String NEW = OLD.replace("int", "string");

    @Test
    void eachCsvMessageHasItsOwnHeader() {
        WriterRig rig = WriterRig.records()
                .reader(new CSVReader())
                .write("a,b\n1,x\n2,y", "a,b\n", "c\n\"unclosed", "b\r\nz\r\n");

        assertThat(rig.lines()).containsExactly("{\"a\":1,\"b\":\"x\"}", "{\"a\":2,\"b\":\"y\"}", "{\"b\":\"z\"}");
        assertThat(rig.failures()).hasSize(2);
    }

    @Test
    void aChangeOfAvroSchemaStartsAFlowFileAndKeepsTheOrder() throws IOException {
        WriterRig rig = WriterRig.records()
                .reader(new AvroReader())
                .writer(new AvroRecordSetWriter())
                .write(avro(OLD, 1), avro(OLD, 2), "not avro", avro(NEW, "007"), avro(OLD, 3));

        assertThat(avroContents(rig)).containsExactly("{\"v\": 1}{\"v\": 2}", "{\"v\": \"007\"}", "{\"v\": 3}");
        assertThat(rig.failedBytes()).containsExactly(Bytes.utf8("not avro"));
        rig.success().get(1).assertAttributeEquals("aws.kinesis.first.sequence.number", "103");
    }

    @Test
    void anAvroMessageThatIsCutOffInItsLastBlockGivesNoRecord() throws IOException {
        Bytes whole = avro(OLD, 1, 2);
        WriterRig rig = WriterRig.records().reader(new AvroReader());

        for (int length = avro(OLD, 1).length() + 1; length < whole.length(); length++) {
            Bytes cut = new Bytes(whole.array(), 0, length);
            assertThat(rig.write(cut, whole).lines()).containsExactly("{\"v\":1}", "{\"v\":2}");
            assertThat(rig.failedBytes()).containsExactly(cut);
        }
    }

    @Test
    void avroThatClaimsEndlessEmptyRecordsIsRefused() throws IOException {
        byte[] header = avro(OLD.replace("int", "null")).toArray();
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        message.write(header);
        message.write(HexFormat.of().parseHex("feffffffffffffff7f00"));
        message.write(header, header.length - 16, 16);

        assertThat(WriterRig.records()
                        .reader(new AvroReader())
                        .write(Bytes.of(message.toByteArray()))
                        .reasons())
                .containsExactly("The Avro data holds more than the limit of 10000000 records");
    }

    @Test
    void anAvroMessageWhoseSchemaTheWriterCannotUseDoesNotBlockTheShard() throws IOException {
        Bytes linked = avro(OLD.replace("\"int\"", "[\"null\",\"r\"]"), (Object) null);
        WriterRig rig = WriterRig.records()
                .reader(new AvroReader())
                .writer(new AvroRecordSetWriter())
                .set("Output Strategy", "INJECT_METADATA")
                .write(linked, avro(OLD, 1));

        assertThat(avroContents(rig)).singleElement().asString().startsWith("{\"v\": 1,");
        assertThat(rig.failedBytes()).containsExactly(linked);
    }

    @ParameterizedTest
    @ValueSource(strings = {"USE_VALUE", "USE_WRAPPER", "INJECT_METADATA"})
    void aSchemaThatRefersToItselfIsWritten(String strategy) throws IOException {
        String linked = OLD.replace("\"int\"", "[\"null\",\"r\"]");
        WriterRig rig = WriterRig.records()
                .reader(new AvroReader())
                .set("Output Strategy", strategy)
                .write(avro(linked, (Object) null));

        assertThat(rig.lines()).singleElement().asString().contains("\"v\":null");
    }

    @Test
    void nullsAndNumberTypesDoNotSplitAvroForEverAndNoValueChanges() throws IOException {
        List<String> values =
                List.of("2", "null", "2.5", "9007199254740993", "3", "null", "0.5", "9007199254740995", "\"007\"");
        WriterRig rig = WriterRig.records()
                .writer(new AvroRecordSetWriter())
                .write(values.stream()
                        .map(value -> "{\"o\":{\"v\":" + value + "}}")
                        .toArray());

        assertThat(String.join("", avroContents(rig)))
                .isEqualTo(values.stream()
                        .map(value -> "{\"o\": {\"v\": " + value + "}}")
                        .collect(Collectors.joining()));
        assertThat(rig.success())
                .extracting(flowFile -> flowFile.getAttribute("record.count"))
                .containsExactly("2", "1", "5", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"USE_VALUE", "USE_WRAPPER", "INJECT_METADATA"})
    void aBatchOfAvroHoldsWhatEachMessageGivesAlone(String strategy) throws IOException {
        Random random = new Random(8);
        Object[] messages = Stream.generate(() -> Samples.compact(Samples.object(random, 1 + random.nextInt(4))))
                .limit(Integer.getInteger("fuzz.messages", 400))
                .toArray();
        WriterRig rig = WriterRig.records().writer(new AvroRecordSetWriter()).set("Output Strategy", strategy);
        List<String> alone = new ArrayList<>();
        for (Object message : messages) {
            alone.addAll(avroValues(rig.write(message)));
        }

        List<String> batched = new ArrayList<>();
        for (int done = 0; done < messages.length; done += rig.taken()) {
            batched.addAll(avroValues(rig.write(Arrays.copyOfRange(messages, done, messages.length))));
        }

        assertThat(batched).hasSizeGreaterThan(messages.length / 2).containsExactlyElementsOf(alone);
    }

    @Test
    void aCsvFlowFileHasOneHeader() {
        WriterRig rig = WriterRig.records()
                .writer(new CSVRecordSetWriter())
                .write("{\"a\":1}", "{\"a\":null}", "{\"a\":2}", "{\"b\":3}");

        assertThat(rig.contents()).containsExactly("a\n1\n\n2\n", "b\n3\n");
    }

    @Test
    void aMessageWhoseFieldNamesTheWriterCannotUseIsRefused() throws IOException {
        WriterRig rig = WriterRig.records()
                .writer(new AvroRecordSetWriter())
                .write("{\"a\":1}", "{\"b-c\":2,\"b_c\":2}", "{\"a\":3}");

        assertThat(avroContents(rig)).containsExactly("{\"a\": 1}{\"a\": 3}");
        assertThat(rig.failures()).hasSize(1);
    }

    @Test
    void aMissingSchemaOrARegistryThatIsDownDeadLettersNothing() {
        for (RecordReaderFactory reader : List.of(
                new FailingReader(0, new SchemaNotFoundException("no such name")),
                new FailingReader(0, new IOException("down")),
                new FailingReader(5, new IOException(new ConnectException())),
                new FailingReader(5, retrieveSchema(() -> new IllegalStateException("throttled"))),
                new FailingReader(5, retrieveSchema(() -> confluentReply("Service Unavailable"))))) {
            WriterRig rig = WriterRig.records().reader(reader);

            assertThatThrownBy(() -> rig.write("header and body")).hasCauseInstanceOf(ProcessException.class);
            assertThat(rig.failures()).isEmpty();
        }
    }

    @Test
    void aMessageWithoutTheSchemasHeaderIsRefused() {
        WriterRig rig = WriterRig.records()
                .reader(new FailingReader(5, new SchemaNotFoundException("bad magic")))
                .write("no header");

        assertThat(rig.reasons()).containsExactly("The Record Reader failed on this message: SchemaNotFoundException");
    }

    @Test
    void aMessageThatNamesASchemaTheRegistryLacksIsRefused() {
        WriterRig rig = WriterRig.records().reader(new FailingReader(5, retrieveSchema(() -> confluentReply(null))));

        assertThat(rig.write("header and body").failures()).hasSize(1);
    }

    @Test
    void aFullDiskDeadLettersNothing() {
        WriterRig rig = WriterRig.records().writer(new FullDiskWriter());

        assertThatThrownBy(() -> rig.write("{}"))
                .hasCauseInstanceOf(ProcessException.class)
                .hasRootCauseMessage("No space left on device");
        assertThat(rig.failures()).isEmpty();
    }

    /** Makes the failure inside a method with the name of a schema registry's. */
    private static Exception retrieveSchema(Supplier<Exception> failure) {
        return failure.get();
    }

    private static Exception confluentReply(String errorBody) {
        return new CompletionException(new SchemaNotFoundException("id 7; failure response message: " + errorBody));
    }

    /** Each value is a record in a block of its own. */
    private static Bytes avro(String schemaText, Object... values) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaText);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer =
                new DataFileWriter<>(new GenericDatumWriter<GenericRecord>(schema))) {
            writer.create(schema, out);
            for (Object value : values) {
                GenericRecord record = new GenericData.Record(schema);
                record.put("v", value);
                writer.append(record);
                writer.sync();
            }
        }
        return Bytes.of(out.toByteArray());
    }

    private static List<String> avroContents(WriterRig rig) throws IOException {
        List<String> contents = new ArrayList<>();
        for (MockFlowFile flowFile : rig.success()) {
            contents.add(String.join("", avroRecords(flowFile)));
        }
        return contents;
    }

    /** Without what differs from run to run: the metadata, and the addresses that NiFi prints for mixed arrays. */
    private static List<String> avroValues(WriterRig rig) throws IOException {
        List<String> values = new ArrayList<>();
        for (MockFlowFile flowFile : rig.success()) {
            avroRecords(flowFile)
                    .forEach(record ->
                            values.add(record.replaceAll("\"kinesisMetadata\": \\{.*?}|Object;@\\p{XDigit}+", "")));
        }
        return values;
    }

    private static List<String> avroRecords(MockFlowFile flowFile) throws IOException {
        try (DataFileStream<Object> in =
                new DataFileStream<>(flowFile.getContentStream(), new GenericDatumReader<>())) {
            return Streams.stream(in.iterator()).map(Object::toString).toList();
        }
    }

    public static final class FailingReader extends AbstractControllerService implements RecordReaderFactory {
        private final int bytesRead;
        private final Exception failure;

        FailingReader(int bytesRead, Exception failure) {
            this.bytesRead = bytesRead;
            this.failure = failure;
        }

        @Override
        public RecordReader createRecordReader(
                Map<String, String> variables, InputStream in, long length, ComponentLog log)
                throws IOException, SchemaNotFoundException {
            in.skipNBytes(bytesRead);
            Throwables.throwIfUnchecked(failure);
            Throwables.throwIfInstanceOf(failure, IOException.class);
            throw (SchemaNotFoundException) failure;
        }
    }

    /** Only writing to nowhere succeeds. */
    public static final class FullDiskWriter extends JsonRecordSetWriter {
        @Override
        public RecordSetWriter createWriter(
                ComponentLog log, RecordSchema schema, OutputStream out, Map<String, String> variables)
                throws IOException, SchemaNotFoundException {
            if (out.getClass() != OutputStream.nullOutputStream().getClass()) {
                throw new IOException("No space left on device");
            }
            return super.createWriter(log, schema, out, variables);
        }
    }
}
