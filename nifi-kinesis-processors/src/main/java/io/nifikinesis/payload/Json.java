package io.nifikinesis.payload;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** Checks JSON and puts it on one line. Only a byte order mark and white space outside strings are dropped. */
public final class Json {

    public static final int MAX_DEPTH = 1000;

    private static final JsonFactory PARSERS = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Json() {}

    /**
     * The one or more values of a text, each on one line. All are checked before any is returned, and a text of
     * millions of values holds only one at a time.
     */
    public static Iterable<Bytes> values(Bytes text) throws BadPayloadException {
        JsonScanner scanner = scanner(text);
        int start = firstToken(text);
        int past = topLevelValue(scanner, text, start);
        int next = pastSpace(text, past);
        if (next == text.end()) {
            return List.of(scanner.compact(start, past));
        }
        while (next < text.end()) {
            next = pastSpace(text, topLevelValue(scanner, text, next));
        }
        return () -> new CheckedValues(text, start, 0);
    }

    /** The only value of a text, on one line. */
    public static Bytes value(Bytes text) throws BadPayloadException {
        Iterator<Bytes> values = values(text).iterator();
        Bytes value = values.next();
        if (values.hasNext()) {
            throw new BadPayloadException("Expected one JSON value, but found several");
        }
        return value;
    }

    /** The elements of an array, or the names and values of an object in turn. It must be checked and on one line. */
    public static Iterable<Bytes> children(Bytes container) {
        Bytes inside = new Bytes(container.array(), container.offset() + 1, container.length() - 2);
        return () -> new CheckedValues(inside, inside.offset(), 1);
    }

    /** Whether a checked value consists of more values than this, counting itself and all that is nested in it. */
    public static boolean hasMoreValuesThan(Bytes value, int limit) throws BadPayloadException {
        // Each nested value takes a byte, and a comma or bracket.
        if (value.length() / 2 < limit) {
            return false;
        }
        JsonScanner scanner = scanner(value);
        scanner.value(value.offset());
        return scanner.valuesSeen() > limit;
    }

    public static boolean isObject(Bytes value) {
        return value.array()[value.offset()] == '{';
    }

    public static boolean isArray(Bytes value) {
        return value.array()[value.offset()] == '[';
    }

    /** A Jackson parser, without Jackson's length limits, for a value that has been checked. */
    public static JsonParser parser(Bytes value) throws IOException {
        return PARSERS.createParser(value.array(), value.offset(), value.length());
    }

    static JsonScanner scanner(Bytes text) {
        JsonScanner scanner = new JsonScanner();
        scanner.reset(text.array(), text.end(), -text.offset());
        return scanner;
    }

    static int firstToken(Bytes text) throws BadPayloadException {
        int start = pastSpace(text, text.offset() + ByteOrderMark.length(text.array(), text.offset(), text.end()));
        if (start == text.end()) {
            throw new BadPayloadException("The message is empty or blank, so it holds no JSON value");
        }
        return start;
    }

    private static int topLevelValue(JsonScanner scanner, Bytes text, int start) throws BadPayloadException {
        int past = scanner.value(start);
        byte last = text.array()[past - 1];
        // Otherwise 007 would be three values, and 2024-01 two.
        if (last != '}' && last != ']' && last != '"' && past < text.end() && pastSpace(text, past) == past) {
            throw scanner.refusal("expected white space after a value", past);
        }
        return past;
    }

    static int pastSpace(Bytes text, int at) {
        int i = at;
        while (i < text.end() && JsonScanner.isSpace(text.array()[i])) {
            i++;
        }
        return i;
    }

    private static final class CheckedValues implements Iterator<Bytes> {
        private final Bytes text;
        private final JsonScanner scanner;
        private final int separatorLength;
        private int next;

        CheckedValues(Bytes text, int start, int separatorLength) {
            this.separatorLength = separatorLength;
            this.text = text;
            this.scanner = scanner(text);
            this.next = start;
        }

        @Override
        public boolean hasNext() {
            return next < text.end();
        }

        @Override
        public Bytes next() {
            try {
                int past = scanner.value(next);
                Bytes value = scanner.compact(next, past);
                next = pastSpace(text, past + separatorLength);
                return value;
            } catch (BadPayloadException e) {
                throw new NoSuchElementException(e);
            }
        }
    }
}
