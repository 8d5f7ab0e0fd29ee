package io.nifikinesis.processors.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifikinesis.payload.Aggregates;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Piece;
import io.nifikinesis.payload.Samples;
import io.nifikinesis.payload.Splitter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each limit, tried in a JVM of its own whose heap could not hold what the limit keeps out. */
class LimitsTest {

    private static final int MIB = 1 << 20;

    @ParameterizedTest
    @CsvSource({
        "inflatedSize, 128m",
        "nesting, 96m",
        "messagesInAnAggregate, 48m",
        "lineLength, 32m",
        "valuesInARecord, 512m"
    })
    void aLimitHoldsInASmallHeap(String trial, String heap, @TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + heap,
                        "-XX:+UseG1GC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LimitsTest.class.getName(),
                        trial)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(jvm.waitFor(1, TimeUnit.MINUTES)).as("ended in time").isTrue();
            assertThat(jvm.exitValue()).as(Files.readString(output)).isZero();
        } finally {
            jvm.destroyForcibly();
        }
    }

    public static void main(String[] trial) throws Exception {
        LimitsTest.class.getDeclaredMethod(trial[0]).invoke(null);
    }

    static void inflatedSize() throws IOException {
        Bytes atTheLimit = gzip(text("1", " ", 64 * MIB - 2, "2"));
        Bytes justPast = gzip(text("1", " ", 64 * MIB - 1, "2"));
        Bytes gigabytes = Bytes.of(com.google.common.primitives.Bytes.concat(
                Collections.nCopies(64, atTheLimit.toArray()).toArray(byte[][]::new)));

        WriterRig rig = new WriterRig("JSON").set("Payload Decoding", "GZIP").write(justPast, gigabytes, atTheLimit);

        assertThat(rig.lines()).containsExactly("1", "2");
        assertThat(rig.failedBytes()).containsExactly(justPast, gigabytes);
        assertThat(rig.reasons()).containsOnly("The gzip archive inflates past the limit of 64 MiB");
    }

    static void nesting() {
        String atTheLimit = "{\"a\":".repeat(1000) + "1" + "}".repeat(1000);
        Bytes endless = Samples.gzip("[".repeat(10 * MIB));

        for (WriterRig rig : List.of(new WriterRig("JSON"), WriterRig.records())) {
            rig.set("Payload Decoding", "GZIP").write(endless, atTheLimit, "{}");

            assertThat(rig.reasons().getFirst()).contains("deeper than 1000 levels");
            // Whether NiFi's reader follows 1,000 levels depends on the thread's stack.
            assertThat(rig.lines()).endsWith("{}").hasSize(3 - rig.failures().size());
        }
    }

    static void messagesInAnAggregate() {
        Bytes member = Bytes.utf8("1");
        Bytes tenMib = Aggregates.pack("k", Collections.nCopies(10 * MIB / Aggregates.memberSize(1), member));

        assertThatThrownBy(() -> Aggregates.unpack(tenMib)).hasMessageContaining("limit of 100000");
        assertThat(new WriterRig("JSON")
                        .write(Aggregates.pack("k", Collections.nCopies(100_000, member)))
                        .lines())
                .hasSize(100_000);
    }

    static void lineLength() throws IOException {
        for (Splitter splitter : List.of(
                Splitter.lines(text("\"", "x", 128 * MIB, "\"\n7"), MIB),
                Splitter.json(text("\"", "x", 128 * MIB, "\"\n7"), MIB),
                Splitter.json(text("[\"", "x", 128 * MIB, "\",7]"), MIB))) {
            assertThat(splitter.next())
                    .isInstanceOfSatisfying(
                            Piece.Refused.class,
                            refused -> assertThat(refused.reason()).contains("the limit is 1048576"));
            assertThat(((Piece.Whole) splitter.next()).bytes()).isEqualTo(Bytes.utf8("7"));
        }
    }

    static void valuesInARecord() throws IOException {
        Bytes millions = gzip(text("{\"a\":[", "{},", 20_000_000, "{}]}"));
        String atTheLimit = "{\"a\":[" + "{},".repeat(499_997) + "{}]}";
        String justPast = atTheLimit.replace("[", "[{},");

        WriterRig rig = WriterRig.records().set("Payload Decoding", "GZIP").write(atTheLimit, justPast, millions);

        assertThat(rig.lines()).containsExactly(atTheLimit);
        assertThat(rig.reasons()).hasSize(2).allMatch(reason -> reason.contains("limit of 500000 JSON values"));
    }

    /** A long text that is never held. */
    private static InputStream text(String start, String repeated, int count, String end) {
        byte[] chunk = repeated.repeat(MIB / 16).getBytes(UTF_8);
        List<InputStream> parts = new ArrayList<>(List.of(Bytes.utf8(start).stream()));
        for (int left = count * repeated.length(); left > 0; left -= chunk.length) {
            parts.add(new Bytes(chunk, 0, Math.min(left, chunk.length)).stream());
        }
        parts.add(Bytes.utf8(end).stream());
        return new SequenceInputStream(Collections.enumeration(parts));
    }

    private static Bytes gzip(InputStream text) throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(archive)) {
            text.transferTo(out);
        }
        return Bytes.of(archive.toByteArray());
    }
}
