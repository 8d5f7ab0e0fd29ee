package io.nifikinesis.processors.put;

import io.nifikinesis.payload.Bytes;
import java.util.Objects;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** A checksum of a run of items, their keys and their boundaries. */
final class Fingerprint {

    private final Checksum checksum = new CRC32C();
    private long shape;

    void add(Format.Item item) {
        shape = shape * 31 + 1;
        if (item instanceof Format.Ready(String key, Bytes data)) {
            checksum.update(data.array(), data.offset(), data.length());
            shape = (shape * 31 + data.length()) * 31 + Objects.hashCode(key);
        }
    }

    long value() {
        return (shape << Integer.SIZE) ^ shape ^ checksum.getValue();
    }
}
