package io.nifikinesis.payload;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A view of part of an array, so that a payload travels from the wire to a FlowFile without a copy. */
public record Bytes(byte[] array, int offset, int length) {

    public static Bytes of(byte[] array) {
        return new Bytes(array, 0, array.length);
    }

    public static Bytes utf8(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    /** False if the text has half a surrogate pair, for which {@link #utf8} writes a question mark. */
    public static boolean hasUtf8Form(String text) {
        return text.codePoints()
                .noneMatch(point -> point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE);
    }

    /** The index in {@link #array} just past the last byte. */
    public int end() {
        return offset + length;
    }

    boolean startsWith(Bytes prefix) {
        return length >= prefix.length
                && Arrays.equals(array, offset, offset + prefix.length, prefix.array, prefix.offset, prefix.end());
    }

    public InputStream stream() {
        return new ByteArrayInputStream(array, offset, length);
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(array, offset, length);
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(array, offset, end());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Bytes that && Arrays.equals(array, offset, end(), that.array, that.offset, that.end());
    }

    @Override
    public int hashCode() {
        return ByteBuffer.wrap(array, offset, length).hashCode();
    }

    /** Never the content: payloads stay out of logs. */
    @Override
    public String toString() {
        return length + " bytes";
    }
}
