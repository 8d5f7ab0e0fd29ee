package io.nifikinesis.payload;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * After a malformed top-level value, splitting goes on at the next line that can start one. Inside an array nothing
 * marks the next element safely, so the rest of the input is refused.
 */
final class JsonSplitter extends Splitter {

    /** A value is held with its indentation, which does not count towards the limit. */
    private static final int ROOM_FOR_INDENTATION = 4;

    private static final int TOO_LONG = -1;

    private enum Place {
        START,
        IN_ARRAY,
        TOP_LEVEL
    }

    private final JsonScanner scanner = new JsonScanner();
    private Place place = Place.START;

    /** How much white space is before the next value on its line. */
    private long indentation;

    JsonSplitter(InputStream in, int maxBytes) {
        super(in, maxBytes, (int) Math.min(1L << 30, (long) maxBytes * ROOM_FOR_INDENTATION));
    }

    @Override
    @Nullable
    Piece cut() throws IOException {
        if (place == Place.START) {
            place = Place.TOP_LEVEL;
            if (skipSpace() == '[' && isOnlyAnArray()) {
                window.skip(1);
                place = Place.IN_ARRAY;
                leaveArrayAtItsEnd();
            }
        }
        if (skipSpace() < 0 && place == Place.TOP_LEVEL) {
            return null;
        }
        return place == Place.IN_ARRAY ? element() : topLevelValue();
    }

    /** False if the array is only the first of several lines or values, as far as the window shows. */
    private boolean isOnlyAnArray() throws IOException {
        try {
            int length = scan();
            return length == TOO_LONG || window.peek(pastSpace(length, true)) < 0;
        } catch (BadPayloadException e) {
            int first = window.peek(pastSpace(1, true));
            // A line such as "[INFO] starting" does not begin as an array does.
            return "{[\"-0123456789tfn".indexOf(first) >= 0;
        }
    }

    private Piece element() throws IOException {
        try {
            int length = scan();
            if (length == TOO_LONG) {
                Piece refused = skipLongValue();
                int separator = skipSpace();
                if (separator == ',' || separator == ']') {
                    window.skip(1);
                }
                place = separator == ']' || separator < 0 ? Place.TOP_LEVEL : Place.IN_ARRAY;
                return refused;
            }
            Piece piece = piece(length);
            int next = pastSpace(length, true);
            int separator = window.peek(next);
            if (separator != ',' && separator != ']') {
                // Without a separator, a number may have lost its last digits.
                throw new BadPayloadException("Invalid JSON at byte " + (window.offset() + next)
                        + ": expected a comma or the end of the array");
            }
            window.skip(next + 1);
            place = separator == ',' ? Place.IN_ARRAY : Place.TOP_LEVEL;
            return piece;
        } catch (BadPayloadException e) {
            place = Place.TOP_LEVEL;
            return refuseRest(e.reason());
        }
    }

    private void leaveArrayAtItsEnd() throws IOException {
        if (skipSpace() == ']') {
            window.skip(1);
            place = Place.TOP_LEVEL;
        }
    }

    private Piece topLevelValue() throws IOException {
        long offset = window.offset();
        try {
            int length = scan();
            if (length == TOO_LONG) {
                return skipLongValue();
            }
            Piece piece = piece(length);
            int next = pastSpace(length, false);
            int following = window.peek(next);
            // Otherwise the line "200 OK" would give the message 200.
            if (following >= 0 && following != '\n' && following != '{' && following != '[') {
                throw new BadPayloadException(
                        "Invalid JSON at byte " + (offset + next) + ": expected the line to end after a value");
            }
            window.skip(next);
            return piece;
        } catch (BadPayloadException e) {
            return new Piece.Refused(e.reason(), offset, skipLinesOfValue() - offset);
        }
    }

    /** The length of the value at the start of the window, or TOO_LONG if the window cannot hold it. */
    private int scan() throws IOException, BadPayloadException {
        do {
            scanner.reset(window.array(), window.end(), window.offset() - window.start());
            try {
                int past = scanner.value(window.start());
                if (past < window.end() || window.ended()) {
                    return past - window.start();
                }
            } catch (BadPayloadException e) {
                if (!scanner.cutOff() || window.ended()) {
                    throw e;
                }
            }
        } while (window.extend());
        return TOO_LONG;
    }

    private Piece piece(int length) {
        Bytes value = scanner.compact(window.start(), window.start() + length);
        return value.length() > maxBytes
                ? tooLong("JSON value", window.offset(), length)
                : new Piece.Whole(Bytes.of(value.toArray()), window.offset(), length);
    }

    /** Skips a line, and the lines that continue it as pretty-printing does. Returns the offset of their end. */
    private long skipLinesOfValue() throws IOException {
        long ownIndentation = indentation;
        long end = window.skipLine();
        indentation = 0;
        for (int b = skipSpace(); b >= 0; b = skipSpace()) {
            if (indentation <= ownIndentation && b != '}' && b != ']' && b != ',') {
                break;
            }
            end = window.skipLine();
            indentation = 0;
        }
        return end;
    }

    /** Finds the end of a value by its brackets and quotes alone. */
    private Piece skipLongValue() throws IOException {
        long offset = window.offset();
        long depth = 0;
        boolean quoted = false;
        boolean escaped = false;
        boolean lineStart = false;
        for (int b = window.peek(0); b >= 0; b = window.peek(0)) {
            // A line of NDJSON may be cut off as well as too long, and must not take the following lines with it.
            boolean nextLine = lineStart && (quoted || b == '{') && place == Place.TOP_LEVEL;
            if (nextLine || (depth == 0 && !quoted && (b == ',' || b == ']' || b == '\n'))) {
                break;
            }
            window.skip(1);
            lineStart = b == '\n';
            if (quoted) {
                quoted = escaped || b != '"';
                escaped = !escaped && b == '\\';
            } else if (b == '"') {
                quoted = true;
            } else if (b == '{' || b == '[') {
                depth++;
            } else if ((b == '}' || b == ']') && --depth == 0) {
                break;
            }
        }
        return tooLong("JSON value", offset, window.offset() - offset);
    }

    private int pastSpace(int from, boolean acrossLines) throws IOException {
        int i = from;
        for (int b = window.peek(i); JsonScanner.isSpace(b) && (acrossLines || b != '\n'); b = window.peek(i)) {
            i++;
        }
        return i;
    }

    /** Returns the first byte that is not white space, or -1 at the end. */
    private int skipSpace() throws IOException {
        for (int b = window.peek(0); JsonScanner.isSpace(b); b = window.peek(0)) {
            indentation = b == '\n' ? 0 : indentation + 1;
            window.skip(1);
        }
        return window.peek(0);
    }
}
