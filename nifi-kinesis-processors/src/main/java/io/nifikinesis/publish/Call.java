package io.nifikinesis.publish;

import java.util.ArrayList;
import java.util.List;

/** The entries of one request. */
final class Call {

    final Destination destination;
    final long sentAt;
    final List<Entry> entries = new ArrayList<>();

    private final int maxEntries;
    private long roomBytes;
    private boolean overflowed;

    Call(Destination destination, int maxEntries, long maxBytes, long now) {
        this.destination = destination;
        this.maxEntries = maxEntries;
        this.roomBytes = maxBytes;
        this.sentAt = now;
    }

    boolean isFull() {
        return overflowed || entries.size() == maxEntries;
    }

    /** Adds the entry if it fits. The first always does. */
    boolean offer(Entry entry) {
        overflowed = entry.size > roomBytes && !entries.isEmpty();
        if (!overflowed) {
            entries.add(entry);
            roomBytes -= entry.size;
        }
        return !overflowed;
    }
}
