package io.nifikinesis.deadletter;

import com.google.common.base.Throwables;
import com.google.common.io.ByteSource;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Gzip;
import io.nifikinesis.payload.Piece;
import io.nifikinesis.payload.Splitter;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.jspecify.annotations.Nullable;

/** Reads the rows of an export. Rows in JSON are read here, because NiFi's JSON readers round decimals. */
public final class RowSource {

    /** Room for the largest payload after two rounds of escaping. */
    static final int MAX_ROW_BYTES = 5 * RowWriter.MAX_PAYLOAD_BYTES;

    public interface Readers {
        RecordReader open(InputStream in) throws IOException, MalformedRecordException, SchemaNotFoundException;
    }

    public interface Sink {
        void accept(Row row) throws BadPayloadException;
    }

    private RowSource() {}

    public static void read(ByteSource content, Readers readers, Sink sink) throws IOException, BadPayloadException {
        if (Gzip.isArchive(Bytes.of(content.slice(0, 2).read()))) {
            throw new BadPayloadException("the file is compressed with gzip. Unload it with COMPRESSION = NONE");
        }
        try (InputStream in = content.openStream()) {
            Splitter splitter = Splitter.json(in, MAX_ROW_BYTES);
            Piece first = splitter.next();
            if (first == null) {
                return;
            }
            Row row = first instanceof Piece.Whole whole ? Row.of(whole.bytes()) : null;
            if (row != null && row.hasPayloadColumn()) {
                for (; row != null; row = next(splitter)) {
                    sink.accept(row);
                }
                return;
            }
        }
        CsvGuard.check(content, readers);
        try (InputStream in = content.openStream();
                RecordReader reader = attempt(() -> readers.open(in))) {
            // Without coercion, a reader leaves more text as it found it.
            for (Record record; (record = attempt(() -> reader.nextRecord(false, false))) != null; ) {
                if (!isBlankLine(record)) {
                    sink.accept(Row.of(record));
                }
            }
        }
    }

    /** Under RFC 4180 a blank line is a record. With only one column, it could as well be a row. */
    private static boolean isBlankLine(Record record) {
        return record.getSchema().getFieldCount() > 1
                && record.toMap().values().stream().allMatch(Objects::isNull);
    }

    private static @Nullable Row next(Splitter splitter) throws IOException, BadPayloadException {
        return switch (splitter.next()) {
            case null -> null;
            case Piece.Whole whole -> Row.of(whole.bytes());
            case Piece.Refused refused -> throw new BadPayloadException(refused.reason());
        };
    }

    private interface Reading<T> {
        T get() throws IOException, MalformedRecordException, SchemaNotFoundException;
    }

    /** A reader's messages quote the data, so only the exception's type is passed on. */
    private static <T> T attempt(Reading<T> reading) throws BadPayloadException {
        try {
            return reading.get();
        } catch (IOException | MalformedRecordException | SchemaNotFoundException | RuntimeException e) {
            throw new BadPayloadException("the Record Reader failed with %s. Check that it fits the export's format"
                    .formatted(Throwables.getRootCause(e).getClass().getSimpleName()));
        }
    }
}
