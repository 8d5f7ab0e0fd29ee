package io.nifikinesis.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Ascii;
import io.nifikinesis.payload.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the dead letters of one failure as rows, a line of JSON each. */
public final class RowWriter {

    /** Snowflake's VARCHAR holds this many characters by default. */
    public static final int MAX_PAYLOAD_BYTES = 16 << 20;

    static final int MAX_REASON_LENGTH = 4096;

    private static final JsonFactory JSON = new JsonFactory()
            .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);
    private static final DateTimeFormatter UTC =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final String reason;
    private final String failedAt;
    private final Origin origin;

    /** The origin serves every row that has none of its own. */
    public RowWriter(String reason, Instant failedAt, Origin origin) {
        this.reason = Ascii.truncate(reason, MAX_REASON_LENGTH, "...");
        this.failedAt = UTC.format(failedAt);
        this.origin = origin;
    }

    /** A whole message, of any bytes. */
    public void message(Bytes payload, OutputStream out) throws IOException {
        write(origin, payload, false, out);
    }

    /** A record, or a fragment among records. One that a VARIANT would change or refuse is kept as text. */
    public void part(RecordCutter.Part.Fitting part, OutputStream out) throws IOException {
        if (part.isJson()) {
            record(part.bytes(), out);
        } else {
            write(origin.ofPart(), part.bytes(), false, out);
        }
    }

    private void record(Bytes json, OutputStream out) throws IOException {
        FailedRecord record = FailedRecord.of(json);
        Origin own = Objects.requireNonNullElse(record.origin(), origin);
        if (Variant.holds(json)) {
            write(own, json, true, out);
        } else {
            write(own.ofPart(), record.withoutMetadata(), false, out);
        }
    }

    private void write(Origin from, Bytes payload, boolean structured, OutputStream out) throws IOException {
        try (JsonGenerator row = JSON.createGenerator(out)) {
            row.writeStartObject();
            text(row, Column.ERROR_MESSAGE, reason);
            text(row, Column.FAILURE_TIMESTAMP, failedAt);
            row.writeFieldName(Column.RAW_PAYLOAD.key());
            if (structured) {
                row.writeNull();
                row.writeFieldName(Column.STRUCTURED_PAYLOAD.key());
                row.writeRawValue(new String(payload.array(), payload.offset(), payload.length(), UTF_8));
            } else {
                Bytes text = RawPayload.encode(payload);
                row.writeUTF8String(text.array(), text.offset(), text.length());
                row.writeNullField(Column.STRUCTURED_PAYLOAD.key());
            }
            row.writeNumberField(Column.FORMAT_VERSION.key(), Column.VERSION);
            text(row, Column.SOURCE_STREAM, from.stream());
            text(row, Column.SHARD_ID, from.shard());
            text(row, Column.PARTITION_KEY, from.key());
            text(row, Column.SEQUENCE_NUMBER, from.sequence());
            row.writePOJOField(Column.SUBSEQUENCE_NUMBER.key(), from.subsequence());
            text(row, Column.ARRIVAL_TIMESTAMP, from.arrival() == null ? null : UTC.format(from.arrival()));
            row.writeEndObject();
            row.writeRaw('\n');
        }
    }

    /** Through UTF-8, because Snowflake refuses a row that has half a surrogate pair. */
    private static void text(JsonGenerator row, Column column, @Nullable String text) throws IOException {
        row.writeFieldName(column.key());
        if (text == null) {
            row.writeNull();
        } else {
            byte[] utf8 = text.getBytes(UTF_8);
            row.writeUTF8String(utf8, 0, utf8.length);
        }
    }
}
