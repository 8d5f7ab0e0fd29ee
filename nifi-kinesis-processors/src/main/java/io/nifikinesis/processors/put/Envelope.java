package io.nifikinesis.processors.put;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.base.Strings;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import io.nifikinesis.payload.JsonField;
import io.nifikinesis.processors.Attributes;
import io.nifikinesis.publish.KinesisService;
import io.nifikinesis.publish.PutOutcome.Invalid;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import org.apache.nifi.flowfile.FlowFile;

/**
 * Finished messages with their keys, one JSON object on each line. It holds the failed part of a FlowFile whose reader
 * cannot read what its writer writes, so that looping failure back still sends the very same messages.
 */
final class Envelope {

    static final String MIME_TYPE = "application/vnd.nifi-kinesis.messages.v1+json";

    private static final int MAX_LINE_BYTES = 2 * KinesisService.MAX_BYTES;
    private static final JsonField KEY = JsonField.parse("/key");
    private static final JsonField DATA = JsonField.parse("/base64");

    static final Format FORMAT = TextFormat.lines(MAX_LINE_BYTES, attributes -> Envelope::parse);

    private Envelope() {}

    static boolean holds(FlowFile flowFile) {
        return MIME_TYPE.equals(flowFile.getAttribute(Attributes.MIME_TYPE));
    }

    static void write(Format.Ready message, OutputStream out) throws IOException {
        out.write(JsonNodeFactory.instance
                .objectNode()
                .put("key", message.key())
                .put("base64", message.data().toArray())
                .toString()
                .getBytes(UTF_8));
        out.write('\n');
    }

    private static Format.Item parse(Bytes line) {
        try {
            Bytes object = Json.value(line);
            String data = DATA.find(object);
            if (data == null) {
                throw new BadPayloadException("it has no field base64");
            }
            return new Format.Ready(
                    Strings.emptyToNull(KEY.find(object)),
                    Bytes.of(Base64.getDecoder().decode(data)));
        } catch (BadPayloadException | IllegalArgumentException e) {
            return new Format.Refused(new Invalid(
                    "UnreadableInput",
                    "A line is not of the FlowFile's mime.type, " + MIME_TYPE + ": " + e.getMessage()));
        }
    }
}
