package io.nifikinesis.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nifikinesis.payload.StreamRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One GetRecords reply, which has an iterator, or one subscription event, which has a continuation. */
record Page(
        List<StreamRecord> records,
        @Nullable String nextIterator,
        @Nullable String continuation,
        long millisBehind,
        boolean namesChildren) {

    /** The heap that a record takes beside its data and key: its objects and its sequence number. */
    static final int RECORD_OVERHEAD = 240;

    static long weight(List<StreamRecord> records) {
        long bytes = 0;
        for (StreamRecord record : records) {
            String key = record.partitionKey();
            bytes += record.data().length() + (key == null ? 0 : 2L * key.length()) + RECORD_OVERHEAD;
        }
        return bytes;
    }

    /** What the read quota counts: each record's data and its key. */
    long chargedBytes() {
        long bytes = 0;
        for (StreamRecord record : records) {
            String key = record.partitionKey();
            bytes += record.data().length() + (key == null ? 0 : key.getBytes(UTF_8).length);
        }
        return bytes;
    }

    boolean isLast() {
        return nextIterator == null && continuation == null;
    }
}
