package io.nifikinesis.processors.output;

import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import io.nifikinesis.payload.Message;
import io.nifikinesis.processors.Attributes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.Map;

/** Each JSON value on a line of its own, token for token. */
record JsonOutput(BatchFlowFiles flowFiles, OutputStrategy strategy) implements Output {

    static final String MIME_TYPE = "application/json";

    private static final Bytes METADATA_NAME = Bytes.utf8('"' + KinesisMetadata.FIELD + '"');
    private static final Bytes VALUE_NAME = Bytes.utf8(",\"" + KinesisMetadata.VALUE_FIELD + "\":");

    @Override
    public void add(Message message) throws IOException {
        Iterable<Bytes> values;
        try {
            values = Json.values(message.data());
            if (strategy == OutputStrategy.INJECT_METADATA) {
                for (Bytes value : values) {
                    requireRoomForMetadata(value);
                }
            }
        } catch (BadPayloadException e) {
            flowFiles.refuse(message, e.reason());
            return;
        }
        BatchFlowFiles.Content content = flowFiles.contentFor(message);
        for (Bytes value : values) {
            OutputStream out = content.nextRecord();
            switch (strategy) {
                case USE_VALUE -> value.writeTo(out);
                case USE_WRAPPER -> wrap(message, value, out);
                case INJECT_METADATA -> inject(message, value, out);
            }
            out.write('\n');
        }
    }

    @Override
    public void finish() throws IOException {
        flowFiles.finishContent(Map.of(Attributes.MIME_TYPE, MIME_TYPE));
    }

    private void wrap(Message message, Bytes value, OutputStream out) throws IOException {
        out.write('{');
        KinesisMetadata.jsonField(flowFiles.origin(), message).writeTo(out);
        VALUE_NAME.writeTo(out);
        value.writeTo(out);
        out.write('}');
    }

    private void inject(Message message, Bytes object, OutputStream out) throws IOException {
        out.write(object.array(), object.offset(), object.length() - 1);
        if (object.length() > "{}".length()) {
            out.write(',');
        }
        KinesisMetadata.jsonField(flowFiles.origin(), message).writeTo(out);
        out.write('}');
    }

    private static void requireRoomForMetadata(Bytes value) throws BadPayloadException {
        if (!Json.isObject(value)) {
            throw new BadPayloadException("INJECT_METADATA needs a JSON object; USE_WRAPPER takes any value");
        }
        for (Iterator<Bytes> fields = Json.children(value).iterator(); fields.hasNext(); fields.next()) {
            if (fields.next().equals(METADATA_NAME)) {
                throw KinesisMetadata.alreadyPresent();
            }
        }
    }
}
