package io.nifikinesis.processors.output;

import io.nifikinesis.payload.AvroContainer;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.processors.Blame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;

/** Reads one message with a reader of its own, so that no other message can affect its records. */
final class MessageReader {

    /** Most failures come within this many records, and then nothing has been passed on. */
    private static final int READ_AHEAD = 1_000;

    interface RecordConsumer {
        void accept(Record record) throws IOException, BadPayloadException;
    }

    private final RecordServices services;

    MessageReader(RecordServices services) {
        this.services = services;
    }

    /** Throws IOException for a fault that is not the message's. */
    void read(Bytes message, RecordConsumer consumer) throws IOException, BadPayloadException {
        if (message.length() == 0) {
            throw new BadPayloadException("The message is empty, so it holds no record");
        }
        if (AvroContainer.isContainer(message)) {
            AvroContainer.requireWhole(message);
        }
        try (RecordReader reader = open(message)) {
            List<Record> records = readAhead(reader);
            if (records.isEmpty()) {
                throw new BadPayloadException("The Record Reader found no record in this message");
            }
            while (!records.isEmpty()) {
                for (Record record : records) {
                    consumer.accept(record);
                }
                records = records.size() < READ_AHEAD ? List.of() : readAhead(reader);
            }
        }
    }

    private RecordReader open(Bytes message) throws IOException, BadPayloadException {
        Feed feed = new Feed(message);
        try {
            return services.reader(feed);
        } catch (IOException
                | MalformedRecordException
                | SchemaNotFoundException
                | RuntimeException
                | VirtualMachineError e) {
            if (!feed.wasRead() && !(e instanceof MalformedRecordException)) {
                throw new IOException(
                        "The Record Reader failed before it read the message; check its schema settings", e);
            }
            throw Blame.onMessage("Record Reader", e);
        }
    }

    private static List<Record> readAhead(RecordReader reader) throws IOException, BadPayloadException {
        List<Record> records = new ArrayList<>();
        try {
            while (records.size() < READ_AHEAD) {
                Record record = reader.nextRecord();
                if (record == null) {
                    break;
                }
                records.add(record);
            }
            return records;
        } catch (IOException | MalformedRecordException | RuntimeException | VirtualMachineError e) {
            throw Blame.onMessage("Record Reader", e);
        }
    }
}
