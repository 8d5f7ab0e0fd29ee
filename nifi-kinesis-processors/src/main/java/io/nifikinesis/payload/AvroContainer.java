package io.nifikinesis.payload;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * The framing of Avro that carries its schema. Avro's own reader takes a block that is cut off for the end of the data,
 * and so drops its records without a word. Avro's longs are protobuf's zigzag varints.
 */
public final class AvroContainer {

    /** A record can take no bytes at all, so a message's size does not bound their number. */
    private static final long MAX_RECORDS = 10_000_000;

    private static final Bytes MAGIC = Bytes.of(new byte[] {'O', 'b', 'j', 1});
    private static final int MARKER_LENGTH = 16;

    private AvroContainer() {}

    public static boolean isContainer(Bytes data) {
        return data.startsWith(MAGIC);
    }

    /** Checks that the header and every block are all there. It does not look inside the blocks. */
    public static void requireWhole(Bytes container) throws BadPayloadException {
        CodedInputStream in = CodedInputStream.newInstance(container.array(), container.offset(), container.length());
        try {
            in.skipRawBytes(MAGIC.length());
            skipMetadata(in);
            byte[] marker = in.readRawBytes(MARKER_LENGTH);
            long recordsLeft = MAX_RECORDS;
            while (!in.isAtEnd()) {
                long records = in.readSInt64();
                skipSized(in);
                if (records < 0 || !Arrays.equals(marker, in.readRawBytes(MARKER_LENGTH))) {
                    throw damaged();
                }
                recordsLeft -= records;
                if (recordsLeft < 0) {
                    throw new BadPayloadException(
                            "The Avro data holds more than the limit of " + MAX_RECORDS + " records");
                }
            }
        } catch (IOException | ArithmeticException e) {
            throw damaged();
        }
    }

    /** A map comes in runs of entries. A run with a negative count gives its size in bytes. */
    private static void skipMetadata(CodedInputStream in) throws IOException {
        for (long entries = in.readSInt64(); entries != 0; entries = in.readSInt64()) {
            if (entries < 0) {
                skipSized(in);
            }
            for (long i = 0; i < entries; i++) {
                skipSized(in);
                skipSized(in);
            }
        }
    }

    private static void skipSized(CodedInputStream in) throws IOException {
        in.skipRawBytes(Math.toIntExact(in.readSInt64()));
    }

    private static BadPayloadException damaged() {
        return new BadPayloadException("Damaged Avro data: it is cut off, or other bytes follow a block");
    }
}
