package io.nifikinesis.payload;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

final class LineSplitter extends Splitter {

    LineSplitter(InputStream in, int maxBytes) {
        super(in, maxBytes, maxBytes + "\r\n".length());
    }

    @Override
    @Nullable
    Piece cut() throws IOException {
        while (window.peek(0) >= 0) {
            long offset = window.offset();
            int newline = findNewline();
            if (newline == window.held() && !window.ended()) {
                return tooLong("line", offset, window.skipLine() - offset);
            }
            byte[] array = window.array();
            int start = window.start();
            int length = newline > 0 && array[start + newline - 1] == '\r' ? newline - 1 : newline;
            window.skip(Math.min(newline + 1, window.held()));
            if (!isBlank(array, start, start + length)) {
                return length > maxBytes
                        ? tooLong("line", offset, length)
                        : new Piece.Whole(Bytes.of(Arrays.copyOfRange(array, start, start + length)), offset, length);
            }
        }
        return null;
    }

    /** How far into the window the first LF is; the window's length if it has none and cannot be extended. */
    private int findNewline() throws IOException {
        int searched = 0;
        do {
            byte[] array = window.array();
            for (int i = window.start() + searched, end = window.end(); i < end; i++) {
                if (array[i] == '\n') {
                    return i - window.start();
                }
            }
            searched = window.held();
        } while (window.extend());
        return searched;
    }

    private static boolean isBlank(byte[] array, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!JsonScanner.isSpace(array[i])) {
                return false;
            }
        }
        return true;
    }
}
