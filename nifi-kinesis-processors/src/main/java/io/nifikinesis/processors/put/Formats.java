package io.nifikinesis.processors.put;

import com.google.common.base.Strings;
import io.nifikinesis.payload.JsonField;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.record.path.RecordPath;
import org.apache.nifi.record.path.exception.RecordPathException;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.jspecify.annotations.Nullable;

/** Chooses the format for the user's settings. */
final class Formats {

    private Formats() {}

    static Format of(InputFormat input, Target target, @Nullable String keyField, PropertyContext context) {
        int maxBytes = target.maxMessageBytes();
        return switch (input) {
            case LINES -> TextFormat.lines(maxBytes, attributes -> line -> new Format.Ready(null, line));
            case JSON -> {
                JsonField field = keyField == null ? null : JsonField.parse(keyField);
                yield TextFormat.json(
                        maxBytes,
                        attributes -> value ->
                                new Format.Ready(field == null ? null : Strings.emptyToNull(field.find(value)), value));
            }
            case RECORDS ->
                RecordFormat.of(
                        context.getProperty(PutProperties.READER).asControllerService(RecordReaderFactory.class),
                        context.getProperty(PutProperties.WRITER).asControllerService(RecordSetWriterFactory.class),
                        keyField == null ? null : recordPath(keyField),
                        target);
            case FLOW_FILE -> throw new IllegalArgumentException("A whole FlowFile is not cut");
        };
    }

    /** Throws IllegalArgumentException, with the remedy, if the path does not suit the format. */
    static void checkKeyField(InputFormat input, String path) {
        if (input == InputFormat.JSON) {
            JsonField.parse(path);
        } else {
            recordPath(path);
        }
    }

    private static RecordPath recordPath(String path) {
        try {
            return RecordPath.compile(path.strip());
        } catch (RecordPathException e) {
            throw new IllegalArgumentException("write a RecordPath such as /customer/id (" + e.getMessage() + ")", e);
        }
    }
}
