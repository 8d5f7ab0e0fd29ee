package io.nifikinesis.fetch;

import io.nifikinesis.shards.Ledger;
import io.nifikinesis.shards.LedgerFormat;
import io.nifikinesis.shards.StateStore;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** A compare-and-set store that several nodes can share. */
class MemoryStore implements StateStore {
    private final AtomicReference<Map<String, String>> state = new AtomicReference<>(Map.of());
    volatile boolean onOneMachine;

    /** Runs before each write. */
    void beforeWrite() throws IOException {}

    /** Runs after each write that landed. */
    void afterWrite() throws IOException {}

    Map<String, String> values() {
        return state.get();
    }

    void set(Map<String, String> values) {
        state.set(values);
    }

    Ledger ledger() {
        return LedgerFormat.read(values());
    }

    @Override
    public Snapshot read() {
        Map<String, String> seen = values();
        return new Snapshot() {
            @Override
            public Map<String, String> values() {
                return seen;
            }

            @Override
            public boolean isPrivate() {
                return onOneMachine;
            }

            @Override
            public boolean replace(Map<String, String> values) throws IOException {
                beforeWrite();
                boolean written = state.compareAndSet(seen, values);
                if (written) {
                    afterWrite();
                }
                return written;
            }
        };
    }
}
