package io.nifikinesis.processors.output;

import io.nifikinesis.processors.Attributes;
import io.nifikinesis.processors.SilentLog;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.RecordSchema;

/** The user's Record Reader and Record Writer, as one stream's messages use them. */
final class RecordServices {

    private final RecordReaderFactory readers;
    private final RecordSetWriterFactory writers;
    private final Map<String, String> variables;

    RecordServices(RecordReaderFactory readers, RecordSetWriterFactory writers, BatchOrigin origin) {
        this.readers = readers;
        this.writers = writers;
        this.variables = Map.of(Attributes.STREAM_NAME, origin.streamName(), Attributes.SHARD_ID, origin.shardId());
    }

    /** NiFi hands out a proxy, which shows the service's class only here. */
    boolean isJsonTreeReader() {
        return readers.toString().startsWith("JsonTreeReader[");
    }

    RecordReader reader(Feed feed) throws IOException, MalformedRecordException, SchemaNotFoundException {
        return readers.createRecordReader(variables, feed, feed.available(), SilentLog.INSTANCE);
    }

    RecordSchema writeSchema(RecordSchema readSchema) throws IOException {
        try {
            return writers.getSchema(variables, readSchema);
        } catch (SchemaNotFoundException e) {
            throw new IOException("The Record Writer cannot find its schema", e);
        }
    }

    /** A writer that has begun its record set. */
    RecordSetWriter writer(RecordSchema schema, OutputStream out) throws IOException {
        try {
            RecordSetWriter writer = writers.createWriter(SilentLog.INSTANCE, schema, out, variables);
            writer.beginRecordSet();
            return writer;
        } catch (SchemaNotFoundException e) {
            throw new IOException("The Record Writer cannot use its schema", e);
        }
    }
}
