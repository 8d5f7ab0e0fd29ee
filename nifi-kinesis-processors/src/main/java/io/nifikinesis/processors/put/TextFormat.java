package io.nifikinesis.processors.put;

import com.google.common.io.ByteStreams;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import io.nifikinesis.payload.Piece;
import io.nifikinesis.payload.Splitter;
import io.nifikinesis.publish.PutOutcome.Invalid;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** Lines or JSON values, each of which is one item. */
final class TextFormat implements Format {

    interface Parser {
        /** Throws IOException for a fault that is not this piece's. */
        Item parse(Bytes piece) throws IOException;
    }

    private record Range(long start, long end) {}

    private final boolean json;
    private final int maxBytes;
    /** Makes a parser for one FlowFile's attributes. */
    private final Function<Map<String, String>, Parser> parsers;

    private TextFormat(boolean json, int maxBytes, Function<Map<String, String>, Parser> parsers) {
        this.json = json;
        this.maxBytes = maxBytes;
        this.parsers = parsers;
    }

    static Format lines(int maxBytes, Function<Map<String, String>, Parser> parsers) {
        return new TextFormat(false, maxBytes, parsers);
    }

    static Format json(int maxBytes, Function<Map<String, String>, Parser> parsers) {
        return new TextFormat(true, maxBytes, parsers);
    }

    private Splitter split(InputStream in) {
        return json ? Splitter.json(in, maxBytes) : Splitter.lines(in, maxBytes);
    }

    @Override
    public void read(Input input, Sink sink) throws IOException {
        Parser parser = parsers.apply(input.attributes());
        try (InputStream in = input.content().openStream()) {
            Splitter splitter = split(in);
            for (Piece piece = splitter.next(); piece != null; piece = splitter.next()) {
                Item item = switch (piece) {
                    case Piece.Whole whole -> parser.parse(whole.bytes());
                    case Piece.Refused refused ->
                        new Refused(new Invalid(
                                refused.length() > maxBytes ? "RecordTooLarge" : "UnreadableInput", refused.reason()));
                };
                if (!sink.accept(item)) {
                    return;
                }
            }
        }
    }

    /** Pieces that were too long or malformed to hold come last, as they stand in the input. */
    @Override
    public Map<String, String> copy(Input input, IntPredicate wanted, int count, OutputStream out) throws IOException {
        List<Range> refused = new ArrayList<>();
        try (InputStream in = input.content().openStream()) {
            Splitter splitter = split(in);
            boolean inRun = false;
            for (int index = 0, left = count; left > 0; index++) {
                Piece piece = Objects.requireNonNull(splitter.next());
                boolean take = wanted.test(index);
                left -= take ? 1 : 0;
                if (take && piece instanceof Piece.Whole whole) {
                    write(whole.bytes(), count == 1, out);
                } else if (take) {
                    long start = inRun ? refused.removeLast().start() : piece.offset();
                    refused.add(new Range(start, piece.offset() + piece.length()));
                }
                inRun = take && piece instanceof Piece.Refused;
            }
        }
        copyRanges(input, refused, out);
        return Map.of();
    }

    private static void copyRanges(Input input, List<Range> ranges, OutputStream out) throws IOException {
        try (InputStream in = input.content().openStream()) {
            long position = 0;
            for (Range range : ranges) {
                in.skipNBytes(range.start() - position);
                ByteStreams.copy(ByteStreams.limit(in, range.end() - range.start()), out);
                out.write('\n');
                position = range.end();
            }
        }
    }

    /** Guards the two pieces that would be read back as something else. */
    private void write(Bytes piece, boolean alone, OutputStream out) throws IOException {
        if (json && alone && Json.isArray(piece)) {
            out.write('[');
            piece.writeTo(out);
            out.write(']');
        } else {
            piece.writeTo(out);
            if (piece.array()[piece.end() - 1] == '\r') {
                out.write('\r');
            }
        }
        out.write('\n');
    }

    @Override
    public boolean copiesExactly() {
        return true;
    }
}
