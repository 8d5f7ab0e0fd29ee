package io.nifikinesis.snowpipe;

import com.google.common.io.ByteSource;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import io.nifikinesis.payload.Piece;
import io.nifikinesis.payload.Splitter;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Content whose rows have all been checked and counted. They are read again each time that they are sent. */
record RowFile(ByteSource content, long rows) {

    /** Before compression. It bounds memory. */
    static final int MAX_ROW_BYTES = 64 << 20;

    interface Sink {
        void accept(Bytes row) throws IOException, SnowpipeException;
    }

    static RowFile check(ByteSource content) throws IOException, BadPayloadException {
        long rows = 0;
        try (InputStream in = content.openStream()) {
            Splitter splitter = Splitter.json(in, MAX_ROW_BYTES);
            for (Piece piece = splitter.next(); piece != null; piece = splitter.next()) {
                check(piece, ++rows);
            }
        }
        return new RowFile(content, rows);
    }

    private static void check(Piece piece, long number) throws IOException, BadPayloadException {
        Bytes row = switch (piece) {
            case Piece.Whole whole -> whole.bytes();
            case Piece.Refused refused ->
                throw new BadPayloadException("Row %d cannot be read: %s.".formatted(number, refused.reason()));
        };
        if (!Json.isObject(row)) {
            throw new BadPayloadException("Row %d is not a JSON object.".formatted(number));
        }
        if (!Append.canHold(row)) {
            throw new BadPayloadException(
                    "Row %d is too large for Snowflake: its %d bytes are more than %d after compression."
                            .formatted(number, row.length(), Append.MAX_BYTES));
        }
    }

    static long rowsOf(List<RowFile> files) {
        return files.stream().mapToLong(RowFile::rows).sum();
    }

    /** Gives the sink all but the first {@code skipped} rows of the files. */
    static void read(List<RowFile> files, long skipped, Sink sink) throws IOException, SnowpipeException {
        long before = 0;
        for (RowFile file : files) {
            if (before + file.rows > skipped) {
                file.read(skipped - before, sink);
            }
            before += file.rows;
        }
    }

    private void read(long skipped, Sink sink) throws IOException, SnowpipeException {
        try (InputStream in = content.openStream()) {
            Splitter splitter = Splitter.json(in, MAX_ROW_BYTES);
            for (long index = 0; index < rows; index++) {
                if (!(splitter.next() instanceof Piece.Whole row)) {
                    throw new IOException("The content has changed since it was checked");
                }
                if (index >= skipped) {
                    sink.accept(row.bytes());
                }
            }
        }
    }
}
