package io.nifikinesis.deadletter;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Doubles;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one export back into messages. */
public final class Unwrapper {

    public record Unwrapped(Bytes payload, @Nullable String key) {}

    private record Identity(Origin origin, HashCode payload) {}

    private final Set<Identity> seen = new HashSet<>();

    /** Null if the row is a second copy of an earlier one's message. */
    public @Nullable Unwrapped unwrap(Row row) throws BadPayloadException {
        String version = row.text(Column.FORMAT_VERSION);
        // Exports through a data frame write a column that has NULLs as 1.0.
        if (version != null && !Double.valueOf(Column.VERSION).equals(Doubles.tryParse(version.strip()))) {
            throw new BadPayloadException("format_version is not " + Column.VERSION
                    + ". If a later nifi-kinesis wrote the row, upgrade this one");
        }
        String raw = row.text(Column.RAW_PAYLOAD);
        Origin origin = row.origin();
        Bytes structured = raw == null || raw.isEmpty() ? row.structuredPayload() : null;
        if (structured != null) {
            // A message can hold equal records, so these are never taken for copies.
            FailedRecord record = FailedRecord.of(structured);
            Origin keyed = origin.key() == null && record.origin() != null ? record.origin() : origin;
            return new Unwrapped(record.withoutMetadata(), keyed.key());
        }
        if (raw == null) {
            throw new BadPayloadException("it has no value in raw_payload or structured_payload"
                    + (row.hasPayloadColumn()
                            ? ""
                            : ", and neither column. For CSV, check the reader's 'Value Separator'"));
        }
        Bytes payload = RawPayload.decode(raw);
        boolean copy = origin.isComplete()
                && !seen.add(new Identity(
                        origin, Hashing.sha256().hashBytes(payload.array(), payload.offset(), payload.length())));
        return copy ? null : new Unwrapped(payload, origin.key());
    }
}
