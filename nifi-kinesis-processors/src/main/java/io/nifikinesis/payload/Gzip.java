package io.nifikinesis.payload;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.GZIPInputStream;

public final class Gzip {

    static final int MAX_INFLATED_MIB = 64;
    static final int MAX_INFLATED_BYTES = MAX_INFLATED_MIB << 20;

    private static final Bytes MAGIC = Bytes.of(new byte[] {0x1F, (byte) 0x8B});
    private static final int HEADER_AND_TRAILER_BYTES = 18;

    /** Deflate cannot compress further than this. */
    private static final long MAX_RATIO = 1032;

    private Gzip() {}

    public static boolean isArchive(Bytes data) {
        return data.startsWith(MAGIC);
    }

    /** Holds nothing but the result, so an archive past the limit is refused without being held. */
    static Bytes inflate(Bytes archive) throws BadPayloadException {
        if (archive.length() < HEADER_AND_TRAILER_BYTES) {
            throw cutOffOrCorrupt();
        }
        int declared = declaredSize(archive);
        boolean possible = declared >= 0 && declared <= Math.min(MAX_INFLATED_BYTES, MAX_RATIO * archive.length());
        byte[] inflated = new byte[possible ? declared : 0];
        int size = inflateInto(inflated, archive);
        if (size != inflated.length) {
            inflated = new byte[size];
            inflateInto(inflated, archive);
        }
        return Bytes.of(inflated);
    }

    /** Checks the whole archive, keeps what fits, and returns the inflated size. */
    private static int inflateInto(byte[] target, Bytes archive) throws BadPayloadException {
        try (ArchiveStream in = new ArchiveStream(archive)) {
            long size = in.readNBytes(target, 0, target.length);
            size += in.skip(MAX_INFLATED_BYTES + 1 - size);
            if (size > MAX_INFLATED_BYTES) {
                throw new BadPayloadException(
                        "The gzip archive inflates past the limit of " + MAX_INFLATED_MIB + " MiB");
            }
            // GZIPInputStream ignores what follows the last whole member.
            if (in.sizeOfLastMember() != declaredSize(archive)) {
                throw new BadPayloadException("Damaged gzip archive: other bytes follow its end");
            }
            return (int) size;
        } catch (IOException e) {
            throw cutOffOrCorrupt();
        }
    }

    /** A whole archive ends with the inflated size of its last member, which is usually its only one. */
    private static int declaredSize(Bytes archive) {
        return ByteBuffer.wrap(archive.array()).order(ByteOrder.LITTLE_ENDIAN).getInt(archive.end() - Integer.BYTES);
    }

    private static BadPayloadException cutOffOrCorrupt() {
        return new BadPayloadException("Damaged gzip archive: it is cut off or corrupt");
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
