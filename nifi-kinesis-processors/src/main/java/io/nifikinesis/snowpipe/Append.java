package io.nifikinesis.snowpipe;

import io.nifikinesis.payload.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.zip.GZIPOutputStream;

/** The body of one append: whole rows, a line each. */
record Append(byte[] gzipped, int rows, int plainBytes) {

    /** Snowflake's limit, which applies after compression. */
    static final int MAX_BYTES = 4 << 20;

    /** So much always fits, even if gzip makes it larger. */
    private static final int SAFE_PLAIN_BYTES = 4_000_000;

    /** A channel takes 10 appends and 20 MB a second; this leaves room for jitter. */
    private static final Duration MIN_SPACING = Duration.ofMillis(120);

    private static final long NANOS_PER_BYTE = 55;

    static boolean canHold(Bytes row) throws IOException {
        if (row.length() < SAFE_PLAIN_BYTES) {
            return true;
        }
        Builder alone = new Builder();
        alone.add(row);
        return alone.take().gzipped().length <= MAX_BYTES;
    }

    /** How long after this append the channel may take the next. */
    Duration spacing() {
        return Duration.ofNanos(Math.max(MIN_SPACING.toNanos(), plainBytes * NANOS_PER_BYTE));
    }

    static final class Builder {
        private final ByteArrayOutputStream plain = new ByteArrayOutputStream();
        private int rows;

        boolean isEmpty() {
            return rows == 0;
        }

        boolean hasRoomFor(Bytes row) {
            return isEmpty() || plain.size() + row.length() < SAFE_PLAIN_BYTES;
        }

        void add(Bytes row) throws IOException {
            row.writeTo(plain);
            plain.write('\n');
            rows++;
        }

        /** Leaves the builder empty. */
        Append take() throws IOException {
            ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
            try (GZIPOutputStream out = new GZIPOutputStream(gzipped)) {
                plain.writeTo(out);
            }
            Append append = new Append(gzipped.toByteArray(), rows, plain.size());
            plain.reset();
            rows = 0;
            return append;
        }
    }
}
