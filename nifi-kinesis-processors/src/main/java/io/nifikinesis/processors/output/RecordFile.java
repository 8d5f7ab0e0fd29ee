package io.nifikinesis.processors.output;

import io.nifikinesis.processors.Attributes;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.WriteResult;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/**
 * The writers of one FlowFile.
 *
 * <p>Plain JSON names no schema, so records of any schema can share a FlowFile, each written by a writer for its own
 * schema. The main writer opens and closes the record set. Each other writer first writes a record to nowhere, so that
 * from then on it puts out only a separator and a record.
 */
final class RecordFile implements Closeable {

    private static final int MAX_WRITERS = 256;

    private final RecordServices services;
    private final Object mainKey;
    private final RecordSchema schema;
    private final OutputStream out;
    private final Gate mainGate;
    private final RecordSetWriter main;
    private final Map<Object, RecordSetWriter> others = new HashMap<>();
    private final List<Gate> otherGates = new ArrayList<>();

    /** Saves comparing schemas for each record. */
    private final IdentityHashMap<Layouts.Layout, RecordSetWriter> chosen = new IdentityHashMap<>();

    private RecordSetWriter lastUsed;
    private @Nullable Map<String, String> attributes;
    private boolean mixable;

    RecordFile(RecordServices services, Object key, RecordSchema schema, OutputStream out) throws IOException {
        this.services = services;
        this.mainKey = key;
        this.schema = schema;
        this.out = out;
        this.mainGate = new Gate(out);
        this.main = services.writer(schema, mainGate);
        this.lastUsed = main;
        this.mixable = JsonOutput.MIME_TYPE.equals(main.getMimeType());
    }

    RecordSchema schema() {
        return schema;
    }

    RecordSetWriter mainWriter() {
        return main;
    }

    /** Null if this FlowFile cannot hold the record under the record's own schema. */
    @Nullable
    RecordSetWriter writerFor(Layouts.Layout layout, Record record) throws IOException {
        if (!mixable) {
            return choose(layout, record);
        }
        RecordSetWriter writer = chosen.get(layout);
        if (writer == null) {
            writer = choose(layout, record);
            if (chosen.size() == MAX_WRITERS) {
                chosen.clear();
            }
            chosen.put(layout, writer);
        }
        return writer;
    }

    private @Nullable RecordSetWriter choose(Layouts.Layout layout, Record record) throws IOException {
        // An inferred schema may have been widened for other records' nulls, so its key alone proves nothing.
        if (layout.writeKey().equals(mainKey)
                && (!layout.inferred() || layout.writeSchema().equals(schema))) {
            return main;
        }
        if (!mixable) {
            return null;
        }
        RecordSetWriter writer = others.get(layout.writeKey());
        return writer == null ? join(layout, record) : writer;
    }

    @SuppressWarnings("ReferenceEquality")
    void write(RecordSetWriter writer, Record record) throws IOException {
        if (writer != lastUsed) {
            lastUsed.flush();
            lastUsed = writer;
        }
        WriteResult result = writer.write(record);
        if (attributes == null) {
            attributes = result.getAttributes();
        }
    }

    /** Ends the record set, and returns the attributes that describe it. */
    Map<String, String> finish() throws IOException {
        closeOthers();
        Map<String, String> described = new HashMap<>(main.finishRecordSet().getAttributes());
        described.put(Attributes.MIME_TYPE, main.getMimeType());
        main.close();
        return described;
    }

    /** Gives up on the FlowFile. */
    @Override
    public void close() {
        mainGate.target = OutputStream.nullOutputStream();
        abandon(main);
        abandonOthers();
    }

    /** Closes a writer whose output is not wanted, and which may have failed in the middle of a record. */
    @SuppressWarnings("EmptyCatch")
    static void abandon(@Nullable RecordSetWriter writer) {
        try {
            if (writer != null) {
                writer.close();
            }
        } catch (IOException | RuntimeException e) {
            // The first failure is the one that is reported.
        }
    }

    private @Nullable RecordSetWriter join(Layouts.Layout layout, Record record) throws IOException {
        if (others.size() == MAX_WRITERS) {
            closeOthers();
        }
        Gate gate = new Gate(OutputStream.nullOutputStream());
        RecordSetWriter writer = services.writer(layout.writeSchema(), gate);
        others.put(layout.writeKey(), writer);
        otherGates.add(gate);
        Map<String, String> ownAttributes = writer.write(record).getAttributes();
        writer.flush();
        // A writer that names its schema, in an attribute or a header, speaks for that schema alone.
        mixable = Objects.equals(ownAttributes, attributes) && (gate.firstByte == '[' || gate.firstByte == '{');
        gate.target = out;
        return mixable ? writer : null;
    }

    private void closeOthers() throws IOException {
        lastUsed.flush();
        lastUsed = main;
        abandonOthers();
    }

    private void abandonOthers() {
        otherGates.forEach(gate -> gate.target = OutputStream.nullOutputStream());
        otherGates.clear();
        others.values().forEach(RecordFile::abandon);
        others.clear();
        chosen.clear();
    }

    /** Passes bytes on, but not a writer's flushing and closing. */
    private static final class Gate extends OutputStream {
        OutputStream target;
        int firstByte = -1;

        Gate(OutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (firstByte < 0 && length > 0) {
                firstByte = bytes[offset] & 0xFF;
            }
            target.write(bytes, offset, length);
        }
    }
}
