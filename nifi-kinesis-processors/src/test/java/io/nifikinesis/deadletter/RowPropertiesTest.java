package io.nifikinesis.deadletter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.ByteSource;
import io.nifikinesis.deadletter.RecordCutter.Part;
import io.nifikinesis.deadletter.Unwrapper.Unwrapped;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class RowPropertiesTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String METADATA = "\"kinesisMetadata\":{\"partitionKey\":\"own\"}";

    @Property(tries = 500, seed = "1")
    void anyBytesAndKeyComeBackFromOneLineOfJson(@ForAll("payloads") byte[] payload, @ForAll("keys") String key)
            throws Exception {
        ByteArrayOutputStream row = new ByteArrayOutputStream();
        writer(key).message(Bytes.of(payload), row);

        assertThat(row.toString(UTF_8).lines()).hasSize(1);
        assertThat(JSON.readTree(row.toByteArray()).get("raw_payload").textValue())
                .isNotEmpty()
                .doesNotContain("\0");
        assertThat(unwrap(row.toByteArray())).containsExactly(new Unwrapped(Bytes.of(payload), key));
    }

    @Property(tries = 500, seed = "2")
    void aRecordComesBackTokenForTokenWhereverItsMetadataWas(
            @ForAll("members") List<String> members, @ForAll @IntRange(max = 4) int position) throws Exception {
        List<String> injected = new ArrayList<>(members);
        injected.add(Math.min(position, members.size()), METADATA);

        List<Unwrapped> messages = unwrap(wrapRecords(object(injected).getBytes(UTF_8)));

        assertThat(messages)
                .containsExactly(new Unwrapped(Bytes.of(object(members).getBytes(UTF_8)), "own"));
    }

    @Property(tries = 500, seed = "3")
    void damagedRecordsLoseNothingButPunctuation(
            @ForAll("members") List<String> members, @ForAll @IntRange(max = 200) int at, @ForAll byte damage)
            throws Exception {
        byte[] content = (object(members) + "\n").repeat(3).getBytes(UTF_8);
        content[at % content.length] = damage;

        ByteArrayOutputStream back = new ByteArrayOutputStream();
        for (Unwrapped message : unwrap(wrapRecords(content))) {
            message.payload().writeTo(back);
        }

        assertThat(withoutPunctuation(back.toByteArray())).isEqualTo(withoutPunctuation(content));
    }

    @Property(tries = 1000, seed = "4")
    void aDamagedRowIsUnwrappedOrRefusedWithoutBeingQuoted(@ForAll @IntRange(max = 400) int at, @ForAll byte damage)
            throws IOException {
        byte[] row = wrapRecords(("{\"secret\":[1.5,\"secret\"]," + METADATA + "}").getBytes(UTF_8));
        row[at % row.length] = damage;
        try {
            assertThat(unwrap(row)).hasSize(1);
        } catch (BadPayloadException e) {
            assertThat(e.reason()).doesNotContain("secret").hasSizeLessThan(300);
        }
    }

    @Example
    void contentWithoutARecordIsOneDeadLetterAsItIs() throws Exception {
        for (String content : List.of("{oops", "[]", " ", "")) {
            assertThat(unwrap(wrapRecords(content.getBytes(UTF_8))))
                    .containsExactly(new Unwrapped(Bytes.utf8(content), "key"));
        }
    }

    @Example
    void theLargestPayloadComesBackWhetherBinaryOrAllEscapes() throws Exception {
        for (byte filler : new byte[] {0, '"'}) {
            byte[] payload = new byte[RowWriter.MAX_PAYLOAD_BYTES];
            Arrays.fill(payload, filler);
            ByteArrayOutputStream row = new ByteArrayOutputStream();
            writer("key").message(Bytes.of(payload), row);

            assertThat(unwrap(row.toByteArray())).containsExactly(new Unwrapped(Bytes.of(payload), "key"));
        }
    }

    @Example
    void aRecordAtTheNestingLimitOrPastItComesBack() throws Exception {
        for (int depth : new int[] {Json.MAX_DEPTH - 1, Json.MAX_DEPTH, 100_000}) {
            String record = "{\"a\":".repeat(depth) + "1" + "}".repeat(depth);

            assertThat(unwrap(wrapRecords(record.getBytes(UTF_8))))
                    .containsExactly(new Unwrapped(Bytes.utf8(record), "key"));
        }
    }

    @Provide
    Arbitrary<byte[]> payloads() {
        Arbitrary<String> tricky = Arbitraries.of(
                "data:;base64,", "data:", "QQ==", "\"", "\\", "\n", "\r", " ", "\uFEFF", "é", "😀", "\u2028", "null");
        return Arbitraries.oneOf(
                Arbitraries.bytes().array(byte[].class).ofMaxSize(64),
                Arbitraries.strings().map(text -> text.getBytes(UTF_8)),
                tricky.list().ofMaxSize(5).map(parts -> String.join("", parts).getBytes(UTF_8)));
    }

    @Provide
    Arbitrary<String> keys() {
        return Arbitraries.strings().ofMinLength(1).ofMaxLength(256).map(key -> new String(key.getBytes(UTF_8), UTF_8));
    }

    @Provide
    Arbitrary<List<String>> members() {
        Arbitrary<String> names = Arbitraries.of("a", "b", "", "é😀", "\\u0061", "q\\\"", "\\ud800", "raw_payload");
        Arbitrary<String> values = Arbitraries.of(
                "1.10",
                "-0",
                "1e400",
                "2E-3",
                "9".repeat(50),
                "null",
                "true",
                "\"\"",
                "\"},\\\"\"",
                "\"\\ud800\"",
                "\"日本😀\"",
                "[]",
                "{}",
                "[[1,{\"a\":2}]]",
                "{\"kinesisMetadata\":{}}");
        return Combinators.combine(names, values)
                .as((name, value) -> "\"" + name + "\":" + value)
                .list()
                .ofMaxSize(4);
    }

    private static String object(List<String> members) {
        return "{" + String.join(",", members) + "}";
    }

    private static String withoutPunctuation(byte[] bytes) {
        return new String(bytes, ISO_8859_1).replaceAll("[ \\t\\r\\n,\\[\\]]|\"kinesisMetadata\":\\{}", "");
    }

    private static RowWriter writer(String key) {
        return new RowWriter("why", Instant.EPOCH, new Origin("s", "shard", key, "1", 0L, Instant.EPOCH));
    }

    private static byte[] wrapRecords(byte[] content) throws IOException {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        try (RecordCutter cutter = new RecordCutter(ByteSource.wrap(content))) {
            for (Part part = cutter.next(); part != null; part = cutter.next()) {
                writer("key").part((Part.Fitting) part, rows);
            }
        }
        return rows.toByteArray();
    }

    private static List<Unwrapped> unwrap(byte[] rows) throws IOException, BadPayloadException {
        Unwrapper unwrapper = new Unwrapper();
        List<Unwrapped> messages = new ArrayList<>();
        RowSource.read(
                ByteSource.wrap(rows),
                in -> {
                    throw new IOException("secret");
                },
                row -> messages.add(unwrapper.unwrap(row)));
        return messages;
    }
}
