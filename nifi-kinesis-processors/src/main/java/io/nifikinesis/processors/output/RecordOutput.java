package io.nifikinesis.processors.output;

import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.JsonShapes;
import io.nifikinesis.payload.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.nifi.serialization.record.Record;
import org.jspecify.annotations.Nullable;

/** Messages through the user's reader and writer. A message gives all of its records, or none. */
final class RecordOutput implements Output {

    /** Messages are held back in small groups, so that the reader is asked about times once for each group. */
    private static final int MAX_HELD = 256;

    private static final int MAX_HELD_BYTES = 256 * 1024;

    private final BatchFlowFiles flowFiles;
    private final MessageReader alone;
    private final @Nullable JsonTreeReading json;
    private final RecordSink sink;
    private final Rehearsal rehearsal;
    private final List<Message> held = new ArrayList<>();
    private int heldBytes;
    private long recordsPassed;

    RecordOutput(BatchFlowFiles flowFiles, RecordServices services, OutputStrategy strategy) {
        Layouts layouts = new Layouts(services, strategy, flowFiles.origin());
        this.flowFiles = flowFiles;
        this.alone = new MessageReader(services);
        this.json = JsonTreeReading.of(services);
        this.sink = new RecordSink(flowFiles, services, layouts);
        this.rehearsal = new Rehearsal(services, layouts);
    }

    @Override
    public void add(Message message) throws IOException {
        held.add(message);
        heldBytes += message.data().length();
        if (held.size() == MAX_HELD || heldBytes >= MAX_HELD_BYTES) {
            flush();
        }
    }

    @Override
    public void flush() throws IOException {
        JsonShapes.@Nullable Shaped[] shaped =
                json == null || held.isEmpty() ? new JsonShapes.Shaped[held.size()] : json.prepare(held);
        for (int i = 0; i < shaped.length; i++) {
            JsonShapes.Shaped object = shaped[i];
            write(held.get(i), json == null || object == null ? null : json.read(object));
        }
        held.clear();
        heldBytes = 0;
    }

    @Override
    public void finish() throws IOException {
        flush();
        sink.finish();
    }

    @Override
    public void close() throws IOException {
        try (json;
                rehearsal) {
            sink.close();
        }
    }

    private void write(Message message, @Nullable Record alreadyRead) throws IOException {
        long passedBefore = recordsPassed;
        try {
            if (flowFiles.isRehearsed()) {
                read(message, alreadyRead, record -> rehearsal.write(message, record));
            }
            read(message, alreadyRead, record -> pass(message, record));
        } catch (BadPayloadException e) {
            if (recordsPassed > passedBefore) {
                throw new HalfWrittenException();
            }
            flowFiles.refuse(message, e.reason());
        }
    }

    private void read(Message message, @Nullable Record alreadyRead, MessageReader.RecordConsumer consumer)
            throws IOException, BadPayloadException {
        if (alreadyRead != null) {
            consumer.accept(alreadyRead);
            return;
        }
        if (json != null) {
            json.check(message.data());
        }
        alone.read(message.data(), consumer);
    }

    private void pass(Message message, Record record) throws IOException, BadPayloadException {
        try {
            sink.write(message, record);
            recordsPassed++;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // Only a rehearsal, which writes to nowhere, can tell a bad record from a full disk.
            throw flowFiles.isRehearsed() ? new IOException("The Record Writer failed", e) : new HalfWrittenException();
        }
    }
}
