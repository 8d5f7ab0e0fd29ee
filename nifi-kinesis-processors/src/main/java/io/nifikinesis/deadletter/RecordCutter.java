package io.nifikinesis.deadletter;

import com.google.common.io.ByteSource;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Piece;
import io.nifikinesis.payload.Splitter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Cuts NDJSON or an array into dead letters, so that every part of it that holds data is in one of them. */
public final class RecordCutter implements Closeable {

    public sealed interface Part {
        /** A JSON value without white space, or else a fragment that is not JSON. */
        record Fitting(Bytes bytes, boolean isJson) implements Part {}

        record TooLarge(long offset, long length) implements Part {}
    }

    private final ByteSource content;
    private final long size;
    private final InputStream in;
    private final Splitter splitter;
    private boolean gaveAny;

    /** Follows behind the splitter, which does not keep what it refuses. NiFi allows a second reader. */
    private @Nullable InputStream behind;

    private long behindAt;

    public RecordCutter(ByteSource content) throws IOException {
        this.content = content;
        this.size = content.size();
        this.in = content.openStream();
        this.splitter = Splitter.json(in, RowWriter.MAX_PAYLOAD_BYTES);
    }

    /** Null at the end. Content without any record is one fragment, so that its failure leaves a trace. */
    public @Nullable Part next() throws IOException {
        boolean first = !gaveAny;
        gaveAny = true;
        return switch (splitter.next()) {
            case null -> first ? range(0, size) : null;
            case Piece.Whole whole -> new Part.Fitting(whole.bytes(), true);
            case Piece.Refused refused -> range(refused.offset(), refused.length());
        };
    }

    private Part range(long offset, long length) throws IOException {
        if (length > RowWriter.MAX_PAYLOAD_BYTES) {
            return new Part.TooLarge(offset, length);
        }
        if (behind == null) {
            behind = content.openStream();
        }
        behind.skipNBytes(offset - behindAt);
        behindAt = offset + length;
        return new Part.Fitting(Bytes.of(behind.readNBytes((int) length)), false);
    }

    @Override
    public void close() throws IOException {
        try (in) {
            if (behind != null) {
                behind.close();
            }
        }
    }
}
