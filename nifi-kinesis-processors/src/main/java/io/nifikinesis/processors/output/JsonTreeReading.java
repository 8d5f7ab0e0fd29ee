package io.nifikinesis.processors.output;

import com.google.common.base.Utf8;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import io.nifikinesis.payload.JsonShapes;
import io.nifikinesis.payload.Message;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;

/**
 * Reads through JsonTreeReader without paying for a new reader and schema for each message.
 *
 * <p>A reader is opened on one message, and later messages are fed to it one at a time. That gives the records that a
 * reader of their own would, because:
 *
 * <ul>
 *   <li>only a message that is exactly one valid object is fed, and one record is taken before the next is fed;
 *   <li>a declared schema does not depend on the message, and an inferred one depends only on its {@link JsonShapes
 *       shape}, of which each has its own reader;
 *   <li>the exception, strings that the reader takes for dates or times, is ruled out by asking the reader about all the
 *       strings that could be one.
 * </ul>
 */
final class JsonTreeReading implements Closeable {

    /** The reader holds a record as several trees, at hundreds of bytes of heap for each value. */
    private static final int MAX_VALUES_IN_RECORD = 500_000;

    /** A longer message gains nothing from a shared reader, and could pass the limit on values. */
    private static final int MAX_SHARING_BYTES = 256 * 1024;

    private static final int MAX_READERS = 256;
    private static final int MAX_SHAPE_BYTES = 1 << 20;
    private static final String PROBE_FIELD = "nifiKinesisProbe";
    private static final String PROBE = "{\"" + PROBE_FIELD + "\":1}";
    private static final DataType STRINGS =
            RecordFieldType.ARRAY.getArrayDataType(RecordFieldType.STRING.getDataType());

    private record Shared(Feed feed, RecordReader reader) {}

    private final RecordServices services;
    private final boolean infersSchema;
    private final JsonShapes shapes = new JsonShapes();
    private final Map<String, Shared> readers = new HashMap<>();
    private int shapeBytes;
    private @Nullable Boolean lenient;

    private JsonTreeReading(RecordServices services, boolean infersSchema) {
        this.services = services;
        this.infersSchema = infersSchema;
    }

    /** Null unless the reader is a JsonTreeReader that makes one record of a whole object. */
    static @Nullable JsonTreeReading of(RecordServices services) {
        Record probe = services.isJsonTreeReader() ? probe(services, PROBE) : null;
        return probe == null
                ? null
                : new JsonTreeReading(
                        services, probe.getSchema().getField(PROBE_FIELD).isPresent());
    }

    /** For each message, what to pass to {@link #read}; null if it needs a reader of its own. */
    JsonShapes.@Nullable Shaped[] prepare(List<Message> messages) {
        JsonShapes.@Nullable Shaped[] shaped = new JsonShapes.Shaped[messages.size()];
        for (int i = 0; i < shaped.length; i++) {
            Bytes data = messages.get(i).data();
            shaped[i] = data.length() <= MAX_SHARING_BYTES ? shapes.of(data) : null;
        }
        Bytes possibleTimes = shapes.takePossibleTimes();
        if (infersSchema && !areAllPlainStrings(possibleTimes)) {
            Arrays.fill(shaped, null);
        }
        return shaped;
    }

    /** Null if the reader fails; a reader of the message's own then shows whose fault that is. */
    @Nullable
    Record read(JsonShapes.Shaped message) throws IOException {
        String shape = infersSchema ? message.shape() : "";
        Shared shared = readers.get(shape);
        try {
            if (shared == null) {
                shared = open(shape, message.object());
            } else {
                shared.feed().replace(message.object());
            }
            // An inferred schema has no unknown fields to drop, and dropping them costs a copy of the whole tree.
            Record record = shared.reader().nextRecord(true, !infersSchema);
            if (record != null && shared.feed().available() == 0) {
                shared.feed().clear();
                return record;
            }
        } catch (IOException
                | MalformedRecordException
                | SchemaNotFoundException
                | RuntimeException
                | StackOverflowError e) {
            return abandon(shape);
        }
        return abandon(shape);
    }

    /** Refuses what JsonTreeReader would silently skip or alter, or could not hold. */
    void check(Bytes message) throws BadPayloadException {
        Iterable<Bytes> values;
        try {
            values = Json.values(message);
        } catch (BadPayloadException e) {
            if (isLenient() && Utf8.isWellFormed(message.array(), message.offset(), message.length())) {
                return;
            }
            throw e;
        }
        for (Bytes value : values) {
            for (Bytes record : Json.isArray(value) ? Json.children(value) : List.of(value)) {
                if (!Json.isObject(record)) {
                    throw new BadPayloadException(
                            "The message holds a JSON value that is not an object, so it cannot be a record");
                }
                if (Json.hasMoreValuesThan(record, MAX_VALUES_IN_RECORD)) {
                    throw new BadPayloadException("A record holds more than the limit of " + MAX_VALUES_IN_RECORD
                            + " JSON values; the JSON strategy has no such limit");
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (Shared shared : readers.values()) {
            shared.reader().close();
        }
        readers.clear();
        shapeBytes = 0;
    }

    private Shared open(String shape, Bytes object)
            throws IOException, MalformedRecordException, SchemaNotFoundException {
        if (readers.size() == MAX_READERS || shapeBytes > MAX_SHAPE_BYTES) {
            close();
        }
        Feed feed = new Feed(object);
        Shared shared = new Shared(feed, services.reader(feed));
        readers.put(shape, shared);
        shapeBytes += shape.length();
        return shared;
    }

    private @Nullable Record abandon(String shape) throws IOException {
        Shared shared = readers.remove(shape);
        if (shared != null) {
            shared.reader().close();
        }
        return null;
    }

    private boolean areAllPlainStrings(Bytes listing) {
        try (RecordReader reader = services.reader(new Feed(listing))) {
            return reader.getSchema().getField(0).getDataType().equals(STRINGS);
        } catch (IOException | MalformedRecordException | SchemaNotFoundException e) {
            return false;
        }
    }

    private boolean isLenient() {
        if (lenient == null) {
            lenient = probe(services, "/* comment */" + PROBE) != null;
        }
        return lenient;
    }

    private static @Nullable Record probe(RecordServices services, String json) {
        try (RecordReader reader = services.reader(new Feed(Bytes.utf8(json)))) {
            return reader.nextRecord();
        } catch (IOException | MalformedRecordException | SchemaNotFoundException | RuntimeException e) {
            return null;
        }
    }
}
