package io.nifikinesis.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;

/** Any bytes as the text of {@code raw_payload}: plain text as it is, all else as a data URL. */
final class RawPayload {

    private static final String PREFIX = "data:;base64,";
    private static final byte[] PREFIX_BYTES = PREFIX.getBytes(UTF_8);

    private RawPayload() {}

    /** The column's text, in UTF-8. */
    static Bytes encode(Bytes payload) {
        if (isPlainText(payload)) {
            return payload;
        }
        ByteBuffer base64 =
                Base64.getEncoder().encode(ByteBuffer.wrap(payload.array(), payload.offset(), payload.length()));
        return Bytes.of(ByteBuffer.allocate(PREFIX_BYTES.length + base64.remaining())
                .put(PREFIX_BYTES)
                .put(base64)
                .array());
    }

    static Bytes decode(String text) throws BadPayloadException {
        try {
            return text.startsWith(PREFIX)
                    ? Bytes.of(Base64.getDecoder().decode(text.substring(PREFIX.length())))
                    : utf8(text);
        } catch (IllegalArgumentException e) {
            throw new BadPayloadException("raw_payload starts with " + PREFIX + " but the rest is not Base64");
        }
    }

    static Bytes utf8(String text) throws BadPayloadException {
        if (!Bytes.hasUtf8Form(text)) {
            throw new BadPayloadException("the payload holds half a surrogate pair, which has no UTF-8 form");
        }
        return Bytes.of(text.getBytes(UTF_8));
    }

    /** Nothing at all is not plain text, because CSV cannot tell it from NULL. */
    private static boolean isPlainText(Bytes payload) {
        byte[] array = payload.array();
        int prefixEnd = Math.min(payload.end(), payload.offset() + PREFIX_BYTES.length);
        if (payload.length() == 0
                || Arrays.equals(array, payload.offset(), prefixEnd, PREFIX_BYTES, 0, PREFIX_BYTES.length)) {
            return false;
        }
        for (int i = payload.offset(); i < payload.end(); i++) {
            if (array[i] >= 0 && array[i] < ' ' && array[i] != '\t' && array[i] != '\n' && array[i] != '\r') {
                return false;
            }
        }
        return Utf8.isWellFormed(array, payload.offset(), payload.length());
    }
}
