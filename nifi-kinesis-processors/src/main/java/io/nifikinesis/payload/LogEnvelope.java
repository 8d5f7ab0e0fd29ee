package io.nifikinesis.payload;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a CloudWatch Logs subscription sends, once inflated.
 *
 * @param source an opening brace and the fields that say where the events are from, each followed by a comma
 */
record LogEnvelope(boolean control, Bytes source, List<Bytes> events) {

    private static final Bytes TYPE = Bytes.utf8("\"messageType\"");
    private static final Bytes EVENTS = Bytes.utf8("\"logEvents\"");
    private static final Bytes DATA = Bytes.utf8("\"DATA_MESSAGE\"");
    private static final Bytes CONTROL = Bytes.utf8("\"CONTROL_MESSAGE\"");

    /** Null if the text is something else. */
    static @Nullable LogEnvelope parse(Bytes text, int maxEvents) throws BadPayloadException {
        Bytes envelope;
        try {
            envelope = Json.value(text);
        } catch (BadPayloadException e) {
            return null;
        }
        if (!Json.isObject(envelope)) {
            return null;
        }
        Bytes type = null;
        Bytes events = null;
        ByteArrayOutputStream source = new ByteArrayOutputStream();
        source.write('{');
        for (Iterator<Bytes> fields = Json.children(envelope).iterator(); fields.hasNext(); ) {
            Bytes name = fields.next();
            Bytes value = fields.next();
            if (type == null && name.equals(TYPE)) {
                type = value;
            } else if (events == null && name.equals(EVENTS)) {
                events = value;
            } else {
                source.write(envelope.array(), name.offset(), value.end() - name.offset());
                source.write(',');
            }
        }
        if (events == null || !(DATA.equals(type) || CONTROL.equals(type))) {
            return null;
        }
        List<Bytes> checked = CONTROL.equals(type) ? List.of() : events(events, maxEvents);
        if ((long) source.size() * checked.size() > Gzip.MAX_INFLATED_BYTES) {
            throw new BadPayloadException("The CloudWatch Logs envelope's fields, repeated for each event, pass the "
                    + "limit of " + Gzip.MAX_INFLATED_MIB + " MiB");
        }
        return new LogEnvelope(CONTROL.equals(type), Bytes.of(source.toByteArray()), checked);
    }

    /** One JSON object: the source's fields, then the event's, token for token. */
    Bytes message(int index) {
        Bytes event = events.get(index);
        byte[] message = new byte[source.length() + event.length() - 1];
        System.arraycopy(source.array(), source.offset(), message, 0, source.length());
        System.arraycopy(event.array(), event.offset() + 1, message, source.length(), event.length() - 1);
        return Bytes.of(message);
    }

    private static List<Bytes> events(Bytes array, int maxEvents) throws BadPayloadException {
        if (!Json.isArray(array)) {
            throw damaged();
        }
        List<Bytes> events = new ArrayList<>();
        for (Bytes event : Json.children(array)) {
            if (!Json.isObject(event) || event.length() == "{}".length()) {
                throw damaged();
            }
            if (events.size() == maxEvents) {
                throw new BadPayloadException(
                        "The record holds more than the limit of " + Aggregates.MAX_MEMBERS + " log events");
            }
            events.add(event);
        }
        if (events.isEmpty()) {
            throw damaged();
        }
        return events;
    }

    private static BadPayloadException damaged() {
        return new BadPayloadException("Damaged CloudWatch Logs envelope: logEvents is not a list of events");
    }
}
