package io.nifikinesis.processors.output;

import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Message;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;

/** For each schema that is read, how its records are written. */
final class Layouts {

    private static final int MAX_KEPT = 256;

    /**
     * @param recordSchema the read schema with the Output Strategy's fields
     * @param writeKey equal for write schemas that can share a writer
     * @param inferred whether the write schema came from the message's values, and not from anyone's declaration
     */
    record Layout(RecordSchema recordSchema, RecordSchema writeSchema, Object writeKey, boolean inferred) {}

    private final RecordServices services;
    private final OutputStrategy strategy;
    private final BatchOrigin origin;
    private final Map<Object, Layout> known = new HashMap<>();

    /** Schemas that differ only in a nested record have one hash, and comparing them costs as much as writing JSON. */
    private final IdentityHashMap<RecordSchema, Layout> recent = new IdentityHashMap<>();

    Layouts(RecordServices services, OutputStrategy strategy, BatchOrigin origin) {
        this.services = services;
        this.strategy = strategy;
        this.origin = origin;
    }

    Layout of(Record value) throws IOException, BadPayloadException {
        RecordSchema schema = value.getSchema();
        Layout layout = recent.get(schema);
        if (layout == null) {
            Object key = key(schema);
            layout = known.get(key);
            if (layout == null) {
                layout = layout(schema);
                keep(known, key, layout);
            }
            keep(recent, schema, layout);
        }
        return layout;
    }

    Record withMetadata(Record value, Layout layout, Message message) {
        return KinesisMetadata.addTo(value, strategy, layout.recordSchema(), origin, message);
    }

    private Layout layout(RecordSchema read) throws IOException, BadPayloadException {
        if (strategy == OutputStrategy.INJECT_METADATA
                && read.getField(KinesisMetadata.FIELD).isPresent()) {
            throw KinesisMetadata.alreadyPresent();
        }
        RecordSchema recordSchema = KinesisMetadata.addTo(read, strategy);
        RecordSchema chosen = services.writeSchema(read);
        Object key = key(chosen);
        if (key.equals(key(read))) {
            return new Layout(
                    recordSchema, recordSchema, key, read.getSchemaText().isEmpty());
        }
        // A writer's own schema may describe the value, or the whole record with its metadata.
        boolean whole = chosen.getField(KinesisMetadata.FIELD).isPresent();
        return new Layout(recordSchema, whole ? chosen : KinesisMetadata.addTo(chosen, strategy), key, false);
    }

    private static <K> void keep(Map<K, Layout> layouts, K key, Layout layout) {
        if (layouts.size() == MAX_KEPT) {
            layouts.clear();
        }
        layouts.put(key, layout);
    }

    /** A schema's own equality ignores its name and version, and its hash never ends if it refers to itself. */
    private static Object key(RecordSchema schema) {
        Optional<String> text = schema.getSchemaText();
        return text.isPresent() ? Arrays.asList(text.get(), schema.getIdentifier()) : schema;
    }
}
