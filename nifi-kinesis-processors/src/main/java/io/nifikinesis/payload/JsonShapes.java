package io.nifikinesis.payload;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the shape of JSON objects: their text with each scalar replaced by its type. Schema inference sees only that,
 * except that it may take a string for a date or time; so strings that could be one are collected. An instance serves
 * one thread.
 */
public final class JsonShapes {

    /** No date or time is written longer than this. */
    private static final int MAX_TIME_BYTES = 80;

    private static final byte[] INT_MAX = ascii(Integer.MAX_VALUE);
    private static final byte[] INT_MIN = ascii(Integer.MIN_VALUE);
    private static final byte[] LONG_MAX = ascii(Long.MAX_VALUE);
    private static final byte[] LONG_MIN = ascii(Long.MIN_VALUE);
    private static final byte[] TIMES_START = "{\"times\":[\"\"".getBytes(StandardCharsets.US_ASCII);

    /** The object is its message without the byte order mark and white space around it. */
    public record Shaped(Bytes object, String shape) {}

    private final Text shape = new Text();
    private final Text times = new Text();
    private final JsonScanner.ScalarListener listener = this::scalar;
    private byte[] in = {};
    private int copiedTo;
    private byte lastType;

    public JsonShapes() {
        times.append(TIMES_START, 0, TIMES_START.length);
    }

    /** Null unless the message is exactly one valid object. */
    public @Nullable Shaped of(Bytes message) {
        try {
            int start = Json.firstToken(message);
            in = message.array();
            if (in[start] != '{') {
                return null;
            }
            copiedTo = start;
            shape.length = 0;
            int past = Json.scanner(message).value(start, listener);
            if (Json.pastSpace(message, past) < message.end()) {
                return null;
            }
            shape.append(in, copiedTo, past);
            return new Shaped(
                    new Bytes(in, start, past - start),
                    new String(shape.bytes, 0, shape.length, StandardCharsets.ISO_8859_1));
        } catch (BadPayloadException e) {
            return null;
        }
    }

    /** An object whose one field lists the possible dates and times met since the last call. Valid until the next use. */
    public Bytes takePossibleTimes() {
        times.append((byte) ']');
        times.append((byte) '}');
        Bytes taken = new Bytes(times.bytes, 0, times.length);
        times.length = TIMES_START.length;
        return taken;
    }

    private void scalar(int from, int to) {
        byte type = switch (in[from]) {
            case '"' -> 's';
            case 't', 'f' -> 'b';
            case 'n' -> 'n';
            default -> numberType(from, to);
        };
        // An array's type does not depend on how often an element's type is repeated.
        boolean repeat = type == lastType && from - copiedTo <= 2 && in[copiedTo] == ',' && in[from - 1] != '[';
        if (!repeat) {
            shape.append(in, copiedTo, from);
            shape.append(type);
        }
        lastType = type;
        copiedTo = to;
        if (type == 's' && to - from <= MAX_TIME_BYTES && hasDigit(from, to)) {
            times.append((byte) ',');
            times.append(in, from, to);
        }
    }

    private byte numberType(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (!JsonScanner.isDigit(in[i])) {
                return 'd';
            }
        }
        boolean negative = in[from] == '-';
        if (within(from, to, negative ? INT_MIN : INT_MAX)) {
            return 'i';
        }
        return within(from, to, negative ? LONG_MIN : LONG_MAX) ? (byte) 'l' : (byte) 'L';
    }

    private boolean within(int from, int to, byte[] limit) {
        return to - from == limit.length
                ? Arrays.compare(in, from, to, limit, 0, limit.length) <= 0
                : to - from < limit.length;
    }

    private boolean hasDigit(int from, int to) {
        for (int i = from; i < to; i++) {
            if (JsonScanner.isDigit(in[i])) {
                return true;
            }
        }
        return false;
    }

    private static byte[] ascii(long number) {
        return Long.toString(number).getBytes(StandardCharsets.US_ASCII);
    }

    /** ByteArrayOutputStream takes a lock for each write, which would double the cost of a shape. */
    private static final class Text {
        byte[] bytes = new byte[1024];
        int length;

        void append(byte[] source, int from, int to) {
            reserve(to - from);
            System.arraycopy(source, from, bytes, length, to - from);
            length += to - from;
        }

        void append(byte b) {
            reserve(1);
            bytes[length++] = b;
        }

        private void reserve(int count) {
            if (length + count > bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.max(length + count, 2 * bytes.length));
            }
        }
    }
}
