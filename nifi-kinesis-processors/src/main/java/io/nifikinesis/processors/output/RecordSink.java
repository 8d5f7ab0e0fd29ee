package io.nifikinesis.processors.output;

import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Message;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Puts records into as few FlowFiles as their schemas allow, in order, and with no value changed to fit. */
final class RecordSink implements Closeable {

    private final BatchFlowFiles flowFiles;
    private final RecordServices services;
    private final Layouts layouts;
    private @Nullable RecordFile file;

    RecordSink(BatchFlowFiles flowFiles, RecordServices services, Layouts layouts) {
        this.flowFiles = flowFiles;
        this.services = services;
        this.layouts = layouts;
    }

    void write(Message message, Record value) throws IOException, BadPayloadException {
        Layouts.Layout layout = layouts.of(value);
        Record record = layouts.withMetadata(value, layout, message);
        RecordSchema schema = layout.writeSchema();
        if (file != null) {
            RecordSetWriter writer = file.writerFor(layout, record);
            if (writer == null && layout.inferred()) {
                Optional<RecordSchema> wider = SchemaCover.widen(file.schema(), record);
                writer = wider.isEmpty() ? file.mainWriter() : null;
                schema = wider.orElse(schema);
            }
            if (writer != null) {
                flowFiles.contentFor(message).nextRecord();
                file.write(writer, record);
                return;
            }
            finish();
        }
        file = new RecordFile(
                services,
                layout.writeKey(),
                schema,
                flowFiles.contentFor(message).nextRecord());
        file.write(file.mainWriter(), record);
    }

    void finish() throws IOException {
        if (file != null) {
            flowFiles.finishContent(file.finish());
            file = null;
        }
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
