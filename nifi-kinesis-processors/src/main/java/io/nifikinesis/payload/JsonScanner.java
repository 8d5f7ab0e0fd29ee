package io.nifikinesis.payload;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Checks JSON values against RFC 8259, and their text against RFC 3629, in place and in one pass.
 *
 * <p>Jackson cannot do this job: it accepts overlong and surrogate UTF-8, guesses other encodings, and does not keep a
 * token's spelling. An instance serves one thread.
 */
final class JsonScanner {

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final byte[] TRUE = {'t', 'r', 'u', 'e'};
    private static final byte[] FALSE = {'f', 'a', 'l', 's', 'e'};
    private static final byte[] NULL = {'n', 'u', 'l', 'l'};

    /** Told where each string, number, boolean and null is. Field names are not among them. */
    interface ScalarListener {
        void scalar(int from, int to);
    }

    /** The bracket that closes each open level. */
    private byte[] closers = new byte[16];

    private byte[] in = {};
    private int end;
    private long origin;
    private boolean spaced;
    private boolean cutOff;
    private int valuesSeen;

    /** Sets the input, which ends before {@code end}. Reasons give an index plus {@code origin} as the offset. */
    void reset(byte[] in, int end, long origin) {
        this.in = in;
        this.end = end;
        this.origin = origin;
    }

    /** Whether the last refusal was for want of more input. */
    boolean cutOff() {
        return cutOff;
    }

    /** How many values have been checked, nested ones included. */
    int valuesSeen() {
        return valuesSeen;
    }

    /** Checks the value that starts at {@code at}, and returns the index past it. */
    int value(int at) throws BadPayloadException {
        return value(at, null);
    }

    int value(int at, @Nullable ScalarListener listener) throws BadPayloadException {
        spaced = false;
        int depth = 0;
        int i = at;
        while (true) {
            valuesSeen++;
            int start = i;
            byte first = byteAt(i);
            switch (first) {
                case '"' -> i = string(i + 1);
                case 't' -> i = literal(i, TRUE);
                case 'f' -> i = literal(i, FALSE);
                case 'n' -> i = literal(i, NULL);
                case '{', '[' -> {
                    byte closer = first == '{' ? (byte) '}' : (byte) ']';
                    open(depth, closer, i);
                    i = token(i + 1);
                    if (in[i] != closer) {
                        depth++;
                        i = first == '{' ? name(i) : i;
                        continue;
                    }
                    i++;
                }
                default -> i = number(i);
            }
            if (listener != null && first != '{' && first != '[') {
                listener.scalar(start, i);
            }
            while (depth > 0) {
                i = token(i);
                if (in[i] != closers[depth - 1]) {
                    break;
                }
                depth--;
                i++;
            }
            if (depth == 0) {
                return i;
            }
            if (in[i] != ',') {
                throw refusal("expected a comma or a closing bracket", i);
            }
            i = token(i + 1);
            i = closers[depth - 1] == '}' ? name(i) : i;
        }
    }

    /** The value just checked, without white space outside strings: a view of the input if it had none. */
    Bytes compact(int from, int to) {
        if (!spaced) {
            return new Bytes(in, from, to - from);
        }
        byte[] out = new byte[to - from];
        int length = 0;
        boolean quoted = false;
        for (int i = from; i < to; i++) {
            byte b = in[i];
            if (quoted || !isSpace(b)) {
                out[length++] = b;
            }
            if (b == '\\') {
                out[length++] = in[++i];
            } else if (b == '"') {
                quoted = !quoted;
            }
        }
        return new Bytes(out, 0, length);
    }

    static boolean isSpace(int b) {
        return b == ' ' || b == '\n' || b == '\r' || b == '\t';
    }

    BadPayloadException refusal(String problem, int at) {
        cutOff = at >= end;
        return new BadPayloadException("Invalid JSON at byte " + (origin + at) + ": "
                + (cutOff ? "it is cut off before the value ends" : problem));
    }

    private void open(int depth, byte closer, int at) throws BadPayloadException {
        if (depth == Json.MAX_DEPTH) {
            throw refusal("nested deeper than " + Json.MAX_DEPTH + " levels", at);
        }
        if (depth == closers.length) {
            closers = Arrays.copyOf(closers, Json.MAX_DEPTH);
        }
        closers[depth] = closer;
    }

    private byte byteAt(int i) throws BadPayloadException {
        if (i >= end) {
            throw refusal("expected more", end);
        }
        return in[i];
    }

    /** The index of the next token, which must exist. */
    private int token(int at) throws BadPayloadException {
        int i = at;
        while (byteAt(i) <= ' ' && isSpace(in[i])) {
            spaced = true;
            i++;
        }
        return i;
    }

    /** Passes a field's name and colon, and returns the index of its value. */
    private int name(int at) throws BadPayloadException {
        if (in[at] != '"') {
            throw refusal("expected a field name in double quotes", at);
        }
        int i = token(string(at + 1));
        if (in[i] != ':') {
            throw refusal("expected a colon", i);
        }
        return token(i + 1);
    }

    private int string(int at) throws BadPayloadException {
        int i = at;
        while (true) {
            i = pastPlainText(i);
            byte b = byteAt(i);
            if (b == '"') {
                return i + 1;
            } else if (b == '\\') {
                i = escape(i + 1);
            } else if (b < 0) {
                i = multiByteCharacter(i);
            } else if (b < ' ') {
                throw refusal("a string holds a line break or another control character", i);
            } else {
                i++;
            }
        }
    }

    /** Skips, eight bytes at a time, to the first quote, backslash, control character or byte past ASCII. */
    private int pastPlainText(int at) {
        int i = at;
        for (; i <= end - Long.BYTES; i += Long.BYTES) {
            long word = (long) LONGS.get(in, i);
            // A subtraction sets a byte's high bit when it borrows; bytes before the first match never borrow.
            long quotes = (word ^ (ONES * '"')) - ONES;
            long backslashes = (word ^ (ONES * '\\')) - ONES;
            long matches = (word | quotes | backslashes | (word - ONES * ' ')) & HIGH_BITS;
            if (matches != 0) {
                return i + (Long.numberOfTrailingZeros(matches) >>> 3);
            }
        }
        return i;
    }

    private int escape(int at) throws BadPayloadException {
        switch (byteAt(at)) {
            case '"', '\\', '/', 'b', 'f', 'n', 'r', 't' -> {
                return at + 1;
            }
            case 'u' -> {
                for (int i = at + 1; i <= at + 4; i++) {
                    if (Character.digit(byteAt(i), 16) < 0) {
                        throw refusal("a Unicode escape needs four hexadecimal digits", i);
                    }
                }
                return at + 5;
            }
            default -> throw refusal("a string holds an unknown escape", at);
        }
    }

    private int multiByteCharacter(int at) throws BadPayloadException {
        int lead = in[at] & 0xFF;
        if (lead < 0xC2 || lead > 0xF4) {
            throw refusal("the text is not UTF-8", at);
        }
        int past = at + (lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
        // The second byte's range rules out overlong forms, surrogates and code points past U+10FFFF.
        int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        for (int i = at + 1; i < past; i++) {
            int b = byteAt(i) & 0xFF;
            if (b < low || b > high) {
                throw refusal("the text is not UTF-8", at);
            }
            low = 0x80;
            high = 0xBF;
        }
        return past;
    }

    private int literal(int at, byte[] word) throws BadPayloadException {
        for (int i = 1; i < word.length; i++) {
            if (byteAt(at + i) != word[i]) {
                throw refusal("expected a value", at);
            }
        }
        return at + word.length;
    }

    private int number(int at) throws BadPayloadException {
        if (in[at] != '-' && !isDigit(in[at])) {
            throw refusal("expected a value", at);
        }
        int i = in[at] == '-' ? at + 1 : at;
        i = byteAt(i) == '0' ? i + 1 : digits(i);
        if (i < end && in[i] == '.') {
            i = digits(i + 1);
        }
        if (i < end && (in[i] == 'e' || in[i] == 'E')) {
            byte sign = byteAt(i + 1);
            i = digits(sign == '+' || sign == '-' ? i + 2 : i + 1);
        }
        return i;
    }

    private int digits(int at) throws BadPayloadException {
        int i = at;
        while (i < end && isDigit(in[i])) {
            i++;
        }
        if (i == at) {
            throw refusal("expected a digit", at);
        }
        return i;
    }

    static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }
}
