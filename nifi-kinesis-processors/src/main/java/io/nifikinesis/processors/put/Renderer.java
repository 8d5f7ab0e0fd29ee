package io.nifikinesis.processors.put;

import com.google.common.base.Strings;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import io.nifikinesis.processors.Attributes;
import io.nifikinesis.processors.Blame;
import io.nifikinesis.processors.SilentLog;
import io.nifikinesis.publish.PutOutcome.Invalid;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.nifi.record.path.FieldValue;
import org.apache.nifi.record.path.RecordPath;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Turns one FlowFile's records into messages. */
final class Renderer {

    private static final String JSON = "application/json";
    private static final String TEMPLATE_HINT =
            ". Check its template: a field that has a function's name needs quotes, as in ${'hostname'}.";

    private final RecordSetWriterFactory writers;
    private final Map<String, String> attributes;
    private final @Nullable RecordPath keyPath;
    private final Target target;
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

    private @Nullable RecordSchema readSchema;
    private @Nullable RecordSchema writeSchema;
    /** A writer that is past its header, where messages need none. It writes only to the buffer, so it needs no closing. */
    private @Nullable RecordSetWriter running;

    private String mimeType = "";
    private int records;

    Renderer(
            RecordSetWriterFactory writers,
            Map<String, String> attributes,
            @Nullable RecordPath keyPath,
            Target target) {
        this.writers = writers;
        this.attributes = attributes;
        this.keyPath = keyPath;
        this.target = target;
    }

    /** Throws IOException for a fault that is not this record's. */
    Format.Item render(Record record) throws IOException {
        records++;
        try {
            String key = key(record);
            return new Format.Ready(key, target == Target.FIREHOSE ? line(record) : message(record));
        } catch (BadPayloadException e) {
            running = null;
            String hint = e.reason().contains("ExpressionLanguage") ? TEMPLATE_HINT : "";
            return new Format.Refused(
                    new Invalid("UnwritableRecord", "Record " + records + " cannot be sent. " + e.reason() + hint));
        } catch (RuntimeException e) {
            throw broken(e);
        }
    }

    /** Its text is left out, since it may quote a record. */
    private static IOException broken(RuntimeException e) {
        return new IOException(
                "The Record Writer failed with " + e.getClass().getSimpleName() + "; check its settings", e);
    }

    private @Nullable String key(Record record) throws IOException, BadPayloadException {
        if (keyPath == null) {
            return null;
        }
        List<FieldValue> found;
        try {
            found = keyPath.evaluate(record).getSelectedFields().limit(2).toList();
        } catch (RuntimeException e) {
            throw Blame.onMessage("Partition Key Field", e);
        }
        return switch (found.size() == 1 ? found.getFirst().getValue() : null) {
            case null -> null;
            case Record unused -> null;
            case Map<?, ?> unused -> null;
            case Collection<?> unused -> null;
            case Object value -> value.getClass().isArray() ? null : Strings.emptyToNull(value.toString());
        };
    }

    /** Stands alone, with any header that the writer gives a file. */
    private Bytes message(Record record) throws IOException, BadPayloadException {
        RecordSchema schema = schemaFor(record);
        if (running != null) {
            buffer.reset();
            return withoutSeparators(write(running, record));
        }
        buffer.reset();
        try (RecordSetWriter writer = writer(schema, buffer)) {
            write(writer, record);
        }
        byte[] written = buffer.toByteArray();
        if (mimeType.equals(JSON) && written.length > 0 && written[0] == '{') {
            // Plain JSON has no header, and a new writer costs more than a record.
            running = pastHeader(schema, record);
        }
        return mimeType.startsWith("text/") ? withoutLineEnd(written) : Bytes.of(written);
    }

    /** Firehose joins records end to end, so none may have a header or brackets. */
    private Bytes line(Record record) throws IOException, BadPayloadException {
        RecordSchema schema = schemaFor(record);
        if (running == null) {
            running = pastHeader(schema, record);
        }
        buffer.reset();
        byte[] written = write(running, record);
        if (mimeType.startsWith("text/")) {
            return withoutLineEnd(written);
        }
        try {
            if (mimeType.equals(JSON)) {
                return Json.value(Bytes.of(written));
            }
        } catch (BadPayloadException e) {
            // Compression, or a schema reference before each record.
            throw unsuitable();
        }
        throw unsuitable();
    }

    private IOException unsuitable() {
        return new IOException("""
                The Record Writer's output (%s) is not plain lines, so the files that Firehose delivers could not be \
                read. Use an uncompressed JSON, CSV or text writer, or set 'Input Format' to FLOW_FILE""".formatted(mimeType));
    }

    private RecordSetWriter pastHeader(RecordSchema schema, Record record) throws IOException, BadPayloadException {
        RecordSetWriter writer = writer(schema, buffer);
        if (target == Target.FIREHOSE && !mimeType.equals(JSON) && !mimeType.startsWith("text/")) {
            throw unsuitable();
        }
        write(writer, record);
        return writer;
    }

    private byte[] write(RecordSetWriter writer, Record record) throws IOException, BadPayloadException {
        try {
            writer.write(record);
            writer.flush();
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw Blame.onMessage("Record Writer", e);
        }
        return buffer.toByteArray();
    }

    private RecordSchema schemaFor(Record record) throws IOException {
        if (writeSchema == null || !record.getSchema().equals(readSchema)) {
            running = null;
            readSchema = record.getSchema();
            try {
                writeSchema = writers.getSchema(attributes, readSchema);
            } catch (SchemaNotFoundException | RuntimeException e) {
                throw new IOException("The Record Writer cannot find its schema: " + e.getMessage(), e);
            }
        }
        return writeSchema;
    }

    private RecordSetWriter writer(RecordSchema schema, OutputStream out) throws IOException {
        try {
            RecordSetWriter writer = writers.createWriter(SilentLog.INSTANCE, schema, out, attributes);
            mimeType = Strings.nullToEmpty(writer.getMimeType());
            return writer;
        } catch (SchemaNotFoundException | RuntimeException e) {
            throw new IOException("The Record Writer cannot start: " + e.getMessage(), e);
        }
    }

    private static Bytes withoutSeparators(byte[] json) {
        int start = 0;
        while (start < json.length && Character.isWhitespace(json[start])) {
            start++;
        }
        return new Bytes(json, start, json.length - start);
    }

    private static Bytes withoutLineEnd(byte[] text) {
        int end = text.length;
        if (end > 0 && text[end - 1] == '\n') {
            end -= end > 1 && text[end - 2] == '\r' ? 2 : 1;
        }
        return new Bytes(text, 0, end);
    }

    RecordSetCopy copyTo(OutputStream out) {
        return new RecordSetCopy(out);
    }

    /** Several records as one record set. */
    final class RecordSetCopy implements AutoCloseable {
        private final OutputStream out;
        private @Nullable RecordSetWriter writer;
        private int size;

        private RecordSetCopy(OutputStream out) {
            this.out = out;
        }

        /** Returns how many it now holds. */
        int add(Record record) throws IOException, BadPayloadException {
            if (writer == null) {
                writer = writer(schemaFor(record), out);
                try {
                    writer.beginRecordSet();
                } catch (RuntimeException e) {
                    throw broken(e);
                }
            }
            try {
                writer.write(record);
            } catch (IOException | RuntimeException | StackOverflowError e) {
                throw Blame.onMessage("Record Writer", e);
            }
            return ++size;
        }

        /** Returns the attributes that describe the content. */
        Map<String, String> finish() throws IOException {
            Map<String, String> described = new HashMap<>(
                    Objects.requireNonNull(writer).finishRecordSet().getAttributes());
            described.put(Attributes.MIME_TYPE, mimeType);
            return described;
        }

        @Override
        public void close() throws IOException {
            if (writer != null) {
                writer.close();
            }
        }
    }
}
