package io.nifikinesis.payload;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Cuts UTF-8 input of any size into pieces, holding little more than one piece. It does not close the input. */
public abstract sealed class Splitter permits LineSplitter, JsonSplitter {

    final Window window;
    final int maxBytes;
    private boolean started;

    Splitter(InputStream in, int maxBytes, int maxHeld) {
        this.window = new Window(in, maxHeld);
        this.maxBytes = maxBytes;
    }

    /** Lines without their LF or CRLF. Blank lines and a byte order mark are skipped. */
    public static Splitter lines(InputStream in, int maxBytes) {
        return new LineSplitter(in, maxBytes);
    }

    /** The elements of an input that is one array, or else its top-level values; each on one line. */
    public static Splitter json(InputStream in, int maxBytes) {
        return new JsonSplitter(in, maxBytes);
    }

    /** The next piece, or null at the end. Throws only when the input cannot be read. */
    public final @Nullable Piece next() throws IOException {
        if (!started) {
            started = true;
            window.peek(ByteOrderMark.MAX_LENGTH - 1);
            if (Gzip.isArchive(new Bytes(window.array(), window.start(), window.held()))) {
                return refuseRest("The file is compressed with gzip; decompress it first, with CompressContent");
            }
            try {
                window.skip(ByteOrderMark.length(window.array(), window.start(), window.end()));
            } catch (BadPayloadException e) {
                return refuseRest(e.reason());
            }
        }
        return cut();
    }

    abstract @Nullable Piece cut() throws IOException;

    final Piece refuseRest(String reason) throws IOException {
        long offset = window.offset();
        while (window.peek(0) >= 0) {
            window.skip(window.held());
        }
        return new Piece.Refused(reason, offset, window.offset() - offset);
    }

    final Piece tooLong(String what, long offset, long length) {
        return new Piece.Refused(
                "The " + what + " at byte " + offset + " is " + length + " bytes long; the limit is " + maxBytes,
                offset,
                length);
    }
}
