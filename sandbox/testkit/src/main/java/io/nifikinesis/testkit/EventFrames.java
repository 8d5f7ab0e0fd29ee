package io.nifikinesis.testkit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** Frames of the {@code application/vnd.amazon.eventstream} format. */
final class EventFrames {
    private static final int PRELUDE_BYTES = 12;
    private static final byte STRING_VALUE = 7;

    private EventFrames() {}

    static ByteBuffer event(String type, Reply payload) throws IOException {
        return frame("event", ":event-type", type, payload);
    }

    static ByteBuffer exception(Refusal refusal) throws IOException {
        return frame("exception", ":exception-type", refusal.error().type(), Reply.of("message", refusal.reason()));
    }

    private static ByteBuffer frame(String messageType, String typeHeader, String type, Reply reply)
            throws IOException {
        ByteBuffer headers = ByteBuffer.allocate(256);
        putHeader(headers, ":message-type", messageType);
        putHeader(headers, typeHeader, type);
        putHeader(headers, ":content-type", Encoding.JSON.contentType());
        headers.flip();
        ByteBuffer payload = Encoding.JSON.encode(reply);
        ByteBuffer frame =
                ByteBuffer.allocate(PRELUDE_BYTES + headers.remaining() + payload.remaining() + Integer.BYTES);
        putChecksum(frame.putInt(frame.capacity()).putInt(headers.remaining()));
        putChecksum(frame.put(headers).put(payload));
        return frame.flip();
    }

    private static void putHeader(ByteBuffer headers, String name, String value) {
        headers.put((byte) name.length()).put(name.getBytes(US_ASCII));
        headers.put(STRING_VALUE).putShort((short) value.length()).put(value.getBytes(US_ASCII));
    }

    private static void putChecksum(ByteBuffer frame) {
        CRC32 crc = new CRC32();
        crc.update(frame.duplicate().flip());
        frame.putInt((int) crc.getValue());
    }
}
