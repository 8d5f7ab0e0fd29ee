package io.nifikinesis.publish;

import io.nifikinesis.payload.Bytes;
import org.jspecify.annotations.Nullable;

/** One message of a shipment. Without a key it is ordered against nothing. */
public record OutgoingMessage(
        Shipment shipment, int index, @Nullable String key, Bytes data) {

    private static final int BOOKKEEPING_BYTES = 256;

    /** Roughly the heap that it takes while it waits. */
    public int weight() {
        return data.length() + BOOKKEEPING_BYTES;
    }
}
