package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.kinesis.agg.AggRecord;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.FlowFile;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.Kpl;
import io.nifikinesis.testkit.LocalStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Every kind of payload, through the shaded NAR and NiFi's proxies for readers and writers. */
@ExtendWith(SandboxExtension.class)
class PayloadIT {

    /** It is in bad messages, and must show nowhere but in their content. */
    private static final String PRIVATE = "card-4111";

    private static final String TEN_MIB = "{\"big\":\"" + "x".repeat((10 << 20) - 20) + "\"}";

    @Test
    void goodMessagesArriveInOrderAndBadOnesGoAloneAndLeakNothing(Sandbox sandbox) throws Exception {
        List<Lane> lanes = List.of(encoded(sandbox), json(sandbox), avro(sandbox), csv(sandbox));

        sandbox.group().start();

        lanes.forEach(Lane::check);
        assertThat(lanes.getFirst().consumer.counter("CloudWatch Control Messages Skipped"))
                .isEqualTo(1);
        assertThat(sandbox.group().bulletins()).isEmpty();
        assertThat(sandbox.node().log().lines()).noneMatch(line -> line.contains(PRIVATE));
    }

    private static Lane encoded(Sandbox sandbox) throws Exception {
        Lane lane = new Lane(sandbox, Map.of("Processing Strategy", "JSON", "Payload Decoding", "CLOUDWATCH_LOGS"));
        AggRecord aggregate = new AggRecord();
        aggregate.addUserRecord("a", null, gzip("{\"n\": 1.10}"));
        aggregate.addUserRecord("b", null, utf8("12345678901234567.891"));
        byte[] damaged = Kpl.aggregate("k", "{}", PRIVATE);
        damaged[10] ^= 1;
        String logs = "{\"messageType\":\"%s\",\"logGroup\":\"g\",\"logEvents\":[{\"id\":\"1\"},{\"id\":\"2\"}]}";
        return lane.good(aggregate.toRecordBytes(), "{\"n\":1.10}", "12345678901234567.891")
                .bad(damaged, "Damaged KPL aggregate")
                .good(gzip(logs.formatted("CONTROL_MESSAGE")))
                .good(
                        gzip(logs.formatted("DATA_MESSAGE")),
                        "{\"logGroup\":\"g\",\"id\":\"1\"}",
                        "{\"logGroup\":\"g\",\"id\":\"2\"}")
                .bad(cut(gzip(PRIVATE)), "Damaged gzip archive")
                .bad(gzip(" ".repeat(65 << 20)), "limit of 64 MiB")
                .bad(gzip("{\"a\":" + PRIVATE), "Invalid JSON at byte 5")
                .unchanged(TEN_MIB);
    }

    private static Lane json(Sandbox sandbox) {
        return records(sandbox, "JsonTreeReader", Map.of())
                .unchanged("{\"v\":1}")
                .unchanged("{\"v\":\"007\",\"z\":null}")
                // JsonTreeReader by itself would drop the string, so this shows that it was recognised.
                .bad(utf8("{\"v\":2} \"" + PRIVATE + "\""), "not an object")
                .unchanged("{\"v\":9007199254740993,\"x\":{\"y\":5}}")
                .unchanged(TEN_MIB)
                .unchanged("{\"v\":3}");
    }

    private static Lane avro(Sandbox sandbox) throws IOException {
        return records(sandbox, "AvroReader", Map.of())
                .good(container("int", 1, 2), "{\"v\":1}", "{\"v\":2}")
                .bad(utf8(PRIVATE), "Record Reader")
                .good(container("string", "007"), "{\"v\":\"007\"}")
                .bad(cut(container("string", "whole", PRIVATE)), "Damaged Avro data")
                .good(container("int", 3), "{\"v\":3}");
    }

    private static Lane csv(Sandbox sandbox) {
        return records(
                        sandbox,
                        "CSVReader",
                        Map.of("schema-access-strategy", "schema-text-property", "schema-text", schema("int")))
                .good(utf8("v\n1\n2"), "{\"v\":1}", "{\"v\":2}")
                .bad(utf8("v\n3\n" + PRIVATE), "Record Writer")
                .bad(utf8("v\n\"" + PRIVATE), "Record Reader")
                .good(utf8("\uFEFFother,v\r\nx,4\r\n"), "{\"v\":4}");
    }

    private static Lane records(Sandbox sandbox, String reader, Map<String, String> writerSettings) {
        Map<String, String> writer = new HashMap<>(writerSettings);
        writer.put("output-grouping", "output-oneline");
        return new Lane(
                sandbox,
                Map.of(
                        "Processing Strategy", "RECORD",
                        "Record Reader",
                                sandbox.group().addService(reader, Map.of()).id(),
                        "Record Writer",
                                sandbox.group()
                                        .addService("JsonRecordSetWriter", writer)
                                        .id()));
    }

    private static String schema(String type) {
        return "{\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"v\",\"type\":\"" + type + "\"}]}";
    }

    private static byte[] container(String type, Object... values) throws IOException {
        Schema schema = new Schema.Parser().parse(schema(type));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<GenericRecord>())) {
            writer.create(schema, out);
            for (Object value : values) {
                writer.append(new GenericRecordBuilder(schema).set("v", value).build());
                writer.sync();
            }
        }
        return out.toByteArray();
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(archive)) {
            out.write(utf8(text));
        }
        return archive.toByteArray();
    }

    private static byte[] cut(byte[] whole) {
        return Arrays.copyOf(whole, whole.length - 18);
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    /** A stream with its consumer, and what must come out. */
    private static final class Lane {
        private record Refusal(String sequenceNumber, byte[] content, String reason) {}

        private final LocalStream stream;
        private final Processor consumer;
        private final Capture success;
        private final Capture failure;
        private final List<String> lines = new ArrayList<>();
        private final List<Refusal> refusals = new ArrayList<>();

        Lane(Sandbox sandbox, Map<String, String> properties) {
            stream = sandbox.stream(1);
            stream.setMaxRecordSizeKiB(10 << 10);
            consumer = sandbox.awsProcessor("ConsumeKinesis", properties).set(Map.of("Stream Name", stream.name()));
            success = sandbox.capture(consumer, "success");
            failure = sandbox.capture(consumer, "parse.failure");
        }

        Lane unchanged(String message) {
            return good(utf8(message), message);
        }

        Lane good(byte[] message, String... records) {
            stream.put("key", message);
            lines.addAll(List.of(records));
            return this;
        }

        Lane bad(byte[] message, String reason) {
            refusals.add(new Refusal(stream.put("key", message).sequenceNumber(), message, reason));
            return this;
        }

        void check() {
            assertThat(success.awaitLines(lines.size())).isEqualTo(lines);
            List<FlowFile> failed =
                    await("the bad messages").until(failure::flowFiles, found -> found.size() >= refusals.size());
            assertThat(failed).zipSatisfy(refusals, (flowFile, refusal) -> {
                assertThat(flowFile.content()).isEqualTo(refusal.content());
                assertThat(flowFile.attribute("record.error.message"))
                        .contains(refusal.reason())
                        .hasSizeLessThan(200);
                assertThat(flowFile.attribute("aws.kinesis.last.sequence.number"))
                        .isEqualTo(refusal.sequenceNumber());
                assertThat(flowFile.attributes().values()).noneMatch(value -> value.contains(PRIVATE));
            });
        }
    }
}
