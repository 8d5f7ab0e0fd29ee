package io.nifikinesis.shards;

import java.io.IOException;
import java.util.Map;

/** Where the ledger is kept. */
public interface StateStore {

    Snapshot read() throws IOException;

    interface Snapshot {
        Map<String, String> values();

        /** Whether the state lives on this machine alone, so that no other process can be using it. */
        boolean isPrivate() throws IOException;

        /** Writes only if nothing was written since this snapshot. After an exception the write may have landed. */
        boolean replace(Map<String, String> values) throws IOException;
    }
}
