package io.nifikinesis.payload;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.GZIPInputStream;

public final class Gzip {

    static final int MAX_INFLATED_MIB = 64;
    static final int MAX_INFLATED_BYTES = MAX_INFLATED_MIB << 20;

    private Gzip() {}

    public static boolean isArchive(Bytes data) {
        return data.length() >= 2
                && data.array()[data.offset()] == 0x1F
                && data.array()[data.offset() + 1] == (byte) 0x8B;
    }

    static Bytes inflate(Bytes archive) throws BadPayloadException {
        try (ArchiveStream in = new ArchiveStream(archive)) {
            byte[] inflated = in.readNBytes(MAX_INFLATED_BYTES);
            if (in.read() >= 0) {
                throw new BadPayloadException(
                        "The gzip archive inflates past the limit of " + MAX_INFLATED_MIB + " MiB");
            }
            // GZIPInputStream ignores what follows the last whole member, whose trailer ends with its inflated size.
            ByteBuffer bytes = ByteBuffer.wrap(archive.array()).order(ByteOrder.LITTLE_ENDIAN);
            if (bytes.getInt(archive.end() - Integer.BYTES) != in.sizeOfLastMember()) {
                throw new BadPayloadException("Damaged gzip archive: other bytes follow its end");
            }
            return Bytes.of(inflated);
        } catch (IOException e) {
            throw new BadPayloadException("Damaged gzip archive: it is cut off or corrupt");
        }
    }

    private static final class ArchiveStream extends GZIPInputStream {
        ArchiveStream(Bytes archive) throws IOException {
            super(archive.stream(), Math.min(archive.length(), 16 * 1024));
        }

        long sizeOfLastMember() {
            return inf.getBytesWritten();
        }
    }
}
