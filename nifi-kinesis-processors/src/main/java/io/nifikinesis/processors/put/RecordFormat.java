package io.nifikinesis.processors.put;

import com.google.common.base.Throwables;
import com.google.common.io.ByteSource;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.processors.Blame;
import io.nifikinesis.processors.SilentLog;
import io.nifikinesis.publish.PutOutcome.Invalid;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.nifi.processor.exception.FlowFileAccessException;
import org.apache.nifi.processor.exception.MissingFlowFileException;
import org.apache.nifi.record.path.RecordPath;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.Record;
import org.jspecify.annotations.Nullable;

/** Records, read by the user's reader and written one by one by the user's writer. */
final class RecordFormat implements Format {

    private interface RecordSink {
        boolean accept(Record record) throws IOException, BadPayloadException;
    }

    private final RecordReaderFactory readers;
    private final Function<Map<String, String>, Renderer> renderers;

    private RecordFormat(RecordReaderFactory readers, Function<Map<String, String>, Renderer> renderers) {
        this.readers = readers;
        this.renderers = renderers;
    }

    static Format of(
            RecordReaderFactory readers, RecordSetWriterFactory writers, @Nullable RecordPath keyPath, Target target) {
        RecordFormat records =
                new RecordFormat(readers, attributes -> new Renderer(writers, attributes, keyPath, target));
        // These readers give up at a blank or bad line. Line by line, it costs only itself and stays as it was.
        // NiFi hands out a proxy, which shows the service's class only in its text.
        return readers.toString().matches("(?s)Syslog(5424)?Reader\\[.*")
                ? TextFormat.lines(target.maxMessageBytes(), records::lineParser)
                : records;
    }

    private TextFormat.Parser lineParser(Map<String, String> attributes) {
        Renderer renderer = renderers.apply(attributes);
        return line -> {
            List<Item> items = new ArrayList<>(1);
            try {
                each(
                        new Input(ByteSource.wrap(line.toArray()), attributes),
                        record -> items.add(renderer.render(record)));
            } catch (BadPayloadException e) {
                return new Refused(new Invalid("UnreadableInput", e.reason()));
            }
            return items.size() == 1
                    ? items.getFirst()
                    : new Refused(new Invalid(
                            "UnreadableInput", "The Record Reader found " + items.size() + " records in one line"));
        };
    }

    @Override
    public void read(Input input, Sink sink) throws IOException, BadPayloadException {
        Renderer renderer = renderers.apply(input.attributes());
        each(input, record -> sink.accept(renderer.render(record)));
    }

    @Override
    public Map<String, String> copy(Input input, IntPredicate wanted, int count, OutputStream out)
            throws IOException, BadPayloadException {
        try (Renderer.RecordSetCopy copy = renderers.apply(input.attributes()).copyTo(out)) {
            AtomicInteger index = new AtomicInteger();
            each(input, record -> !wanted.test(index.getAndIncrement()) || copy.add(record) < count);
            return copy.finish();
        }
    }

    @Override
    public boolean copiesExactly() {
        return false;
    }

    private void each(Input input, RecordSink sink) throws IOException, BadPayloadException {
        if (input.content().size() == 0) {
            return;
        }
        try (InputStream in = input.content().openStream();
                RecordReader reader = open(input, in)) {
            for (Record record = next(reader); record != null; record = next(reader)) {
                if (!sink.accept(record)) {
                    return;
                }
            }
        }
    }

    private RecordReader open(Input input, InputStream in) throws IOException, BadPayloadException {
        try {
            return readers.createRecordReader(
                    input.attributes(), in, input.content().size(), SilentLog.INSTANCE);
        } catch (SchemaNotFoundException
                | IOException
                | MalformedRecordException
                | RuntimeException
                | StackOverflowError e) {
            throw blame(e);
        }
    }

    private static @Nullable Record next(RecordReader reader) throws IOException, BadPayloadException {
        try {
            return reader.nextRecord();
        } catch (IOException | MalformedRecordException | RuntimeException | StackOverflowError e) {
            throw blame(e);
        }
    }

    private static BadPayloadException blame(Throwable failure) throws IOException {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            // The repository failed, and NiFi has rolled the session back.
            Throwables.throwIfInstanceOf(cause, FlowFileAccessException.class);
            Throwables.throwIfInstanceOf(cause, MissingFlowFileException.class);
            if (cause instanceof SchemaNotFoundException) {
                throw new IOException("The Record Reader cannot find its schema: " + cause.getMessage(), cause);
            }
        }
        return Blame.onMessage("Record Reader", failure);
    }
}
