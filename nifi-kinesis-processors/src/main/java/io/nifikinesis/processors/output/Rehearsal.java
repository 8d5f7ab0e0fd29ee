package io.nifikinesis.processors.output;

import io.nifikinesis.payload.AvroContainer;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Message;
import io.nifikinesis.processors.Blame;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Writes records to nowhere, to learn whether the Record Writer takes them: a writer cannot take back half a record. */
final class Rehearsal implements Closeable {

    private static final RecordSchema SIMPLEST =
            new SimpleRecordSchema(List.of(new RecordField("a", RecordFieldType.STRING.getDataType())));

    private final RecordServices services;
    private final Layouts layouts;
    private @Nullable RecordSetWriter writer;
    private @Nullable Object writeKey;

    Rehearsal(RecordServices services, Layouts layouts) {
        this.services = services;
        this.layouts = layouts;
    }

    void write(Message message, Record value) throws IOException, BadPayloadException {
        Layouts.Layout layout;
        try {
            layout = layouts.of(value);
        } catch (StackOverflowError e) {
            throw Blame.onMessage("Record Writer", e);
        }
        RecordSetWriter current = writer != null && layout.writeKey().equals(writeKey) ? writer : open(layout, message);
        try {
            current.write(layouts.withMetadata(value, layout, message));
        } catch (IOException | RuntimeException | StackOverflowError e) {
            close();
            throw Blame.onMessage("Record Writer", e);
        }
    }

    @Override
    public void close() {
        RecordFile.abandon(writer);
        writer = null;
    }

    private RecordSetWriter open(Layouts.Layout layout, Message message) throws IOException, BadPayloadException {
        close();
        try {
            writer = services.writer(layout.writeSchema(), OutputStream.nullOutputStream());
            writeKey = layout.writeKey();
            return writer;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            boolean schemaIsTheMessages = layout.inferred() || AvroContainer.isContainer(message.data());
            if (!schemaIsTheMessages) {
                throw e;
            }
            // If the writer cannot start with any schema, this throws, and the message is not blamed.
            services.writer(services.writeSchema(SIMPLEST), OutputStream.nullOutputStream())
                    .close();
            throw Blame.onMessage("Record Writer", e);
        }
    }
}
