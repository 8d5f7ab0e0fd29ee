package io.nifikinesis.shards;

import org.jspecify.annotations.Nullable;

/** One shard's entry in the ledger. Only the owner may move the checkpoint. */
public record Lease(Checkpoint checkpoint, @Nullable String owner) {

    Lease released() {
        return new Lease(checkpoint, null);
    }
}
