package io.nifikinesis.fetch;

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

    boolean isLast() {
        return nextIterator == null && continuation == null;
    }
}
