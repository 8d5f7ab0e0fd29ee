package io.nifikinesis.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Payloads as producers make them, and random ones. */
public final class Samples {

    private static final String[] SCALARS = ("0 -0 7 1.10 -2.5E+3 1e-7 2147483647 2147483648 -2147483648 "
                    + "-2147483649 9223372036854775807 9223372036854775808 -9223372036854775809 12345678901234567.891 "
                    + "true false null null \"\" \"007\" \"2024-03-10\" \"plain-and-longer-than-a-word\" \"é東😀\" "
                    + "\"\\\"\\\\\" \"\\u00e9\\n\" \"],{\" \"a\\\\\"")
            .split(" ");
    private static final byte[] TROUBLE = "{}[]\",:\\ \n\t\r0-+.eEutn/\0\u001f\u007f".getBytes(UTF_8);

    private Samples() {}

    public static Bytes gzip(String text) {
        return gzip(text.getBytes(UTF_8));
    }

    public static Bytes gzip(byte[] data) {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(archive)) {
            out.write(data);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Bytes.of(archive.toByteArray());
    }

    public static Bytes logEnvelope(String type, int events) {
        return gzip("{\"messageType\": \"%s\", \"logGroup\": \"g\", \"logStream\": \"s\", \"logEvents\": [%s]}"
                .formatted(
                        type,
                        IntStream.range(0, events)
                                .mapToObj(i -> "{\"id\": \"" + i + "\", \"message\": \"a b\"}")
                                .collect(Collectors.joining(","))));
    }

    public static String text(Bytes bytes) {
        return new String(bytes.toArray(), UTF_8);
    }

    /** As a payload lies in a reply: between bytes that would complete or spoil it if they were read. */
    public static Bytes view(byte[] payload) {
        byte[] reply = new byte[payload.length + 24];
        Arrays.fill(reply, (byte) '"');
        System.arraycopy(payload, 0, reply, 5, payload.length);
        return new Bytes(reply, 5, payload.length);
    }

    /** A JSON value with § wherever white space may go. */
    public static String value(Random random, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(5)) {
            case 3 ->
                IntStream.range(0, random.nextInt(4))
                        .mapToObj(i -> value(random, depth - 1))
                        .collect(Collectors.joining("§,§", "[§", "§]"));
            case 4 -> object(random, depth);
            default -> SCALARS[random.nextInt(SCALARS.length)];
        };
    }

    public static String object(Random random, int depth) {
        return IntStream.range(0, random.nextInt(3))
                .mapToObj(i -> "\"f" + i + "\"§:§" + value(random, depth - 1))
                .collect(Collectors.joining("§,§", "{§", "§}"));
    }

    public static String compact(String value) {
        return value.replace("§", "");
    }

    public static String spaced(String value, Random random) {
        return value.replace("§", List.of("", " ", "\r\n\t", "\n  ").get(random.nextInt(4)));
    }

    /** Changes, adds or removes a byte, or cuts the end off. */
    public static byte[] mutate(byte[] original, Random random) {
        int at = random.nextInt(original.length + 1);
        int kind = random.nextInt(4);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(original, 0, at);
        if (kind < 2) {
            out.write(random.nextBoolean() ? TROUBLE[random.nextInt(TROUBLE.length)] : random.nextInt(256));
        }
        int resume = kind == 3 ? original.length : Math.min(original.length, at + (kind == 0 ? 0 : 1));
        out.write(original, resume, original.length - resume);
        return out.toByteArray();
    }
}
