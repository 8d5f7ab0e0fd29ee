package io.nifikinesis.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import io.nifikinesis.payload.BadPayloadException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;

/**
 * By default NiFi's CSV reader trims fields and takes a backslash for an escape, and its records do not show that it
 * did. So the reader is tried on a known value, and if it changes that, it gets no file that it could change.
 */
final class CsvGuard {

    private static final String MARK = "probe";
    private static final String VALUE = " " + MARK + "\\t ";
    private static final byte[] PROBE = ("raw_payload\n\"" + VALUE + "\"\n").getBytes(UTF_8);
    private static final String FIELD_ENDS = ",;|\t\r\n";
    private static final int NONE = -1;

    private CsvGuard() {}

    static void check(ByteSource content, RowSource.Readers readers) throws IOException, BadPayloadException {
        if (changesText(readers) && hasTextAtRisk(content)) {
            throw new BadPayloadException("the file has a backslash, or a value with white space at an end, which"
                    + " this Record Reader would change. Set its 'CSV Format' to RFC 4180");
        }
    }

    private static boolean changesText(RowSource.Readers readers) {
        try (RecordReader reader = readers.open(new ByteArrayInputStream(PROBE))) {
            for (Record record; (record = reader.nextRecord(false, false)) != null; ) {
                for (Object value : record.toMap().values()) {
                    if (value instanceof String text && text.contains(MARK)) {
                        return !text.equals(VALUE);
                    }
                }
            }
            return false;
        } catch (IOException | MalformedRecordException | SchemaNotFoundException | RuntimeException e) {
            // It reads another format.
            return false;
        }
    }

    private static boolean hasTextAtRisk(ByteSource content) throws IOException {
        try (InputStream in = content.openBufferedStream()) {
            boolean quoted = false;
            int last = NONE;
            for (int b = in.read(); b >= 0; b = in.read()) {
                if (b == '"') {
                    quoted = !quoted;
                } else if (!quoted && FIELD_ENDS.indexOf(b) >= 0) {
                    if (isSpace(last)) {
                        return true;
                    }
                    last = NONE;
                } else if (b == '\\' || (last == NONE && isSpace(b))) {
                    return true;
                } else {
                    last = b;
                }
            }
            return isSpace(last);
        }
    }

    private static boolean isSpace(int b) {
        return b != NONE && b <= ' ';
    }
}
