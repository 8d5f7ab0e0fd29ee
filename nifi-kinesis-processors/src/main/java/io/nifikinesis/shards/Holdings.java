package io.nifikinesis.shards;

import java.util.Map;

/** The shards that this node reads, as the lease protocol drives them. */
public interface Holdings {

    /**
     * One shard's standing.
     *
     * @param retired no further batch will be handed out
     * @param busy a batch is waiting for its commit, so the checkpoint may yet move
     */
    record Held(Checkpoint committed, boolean retired, boolean busy) {}

    Map<String, Held> held();

    void start(String shardId, Checkpoint from);

    /** Stops reading a shard, but lets a batch that is under way finish. */
    void retire(String shardId);

    /** Stops reading a shard, and forgets it. */
    void drop(String shardId);

    /** Nothing may be read or handed out past this reading of the monotonic clock. */
    void allowUntil(long nanos);
}
