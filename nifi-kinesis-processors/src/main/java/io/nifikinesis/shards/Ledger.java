package io.nifikinesis.shards;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/**
 * All that the nodes share. A node reads it, changes its own copy, and writes that back unless another node was first.
 *
 * @param identity random, so that a node can tell when NiFi serves it some other state
 * @param start where a shard with no lease yet is read from
 * @param setting the start-up setting that the ledger was begun under, in words
 * @param heartbeats a counter for each node, which it raises with every write
 * @param consumers the ARNs of the fan-out consumers that this processor registered, by name
 */
public record Ledger(
        String identity,
        StreamIdentity stream,
        Position start,
        String setting,
        NavigableMap<String, Lease> leases,
        NavigableMap<String, Long> heartbeats,
        NavigableMap<String, String> consumers) {

    public static Ledger begin(StreamIdentity stream, Position start, String setting) {
        return new Ledger(
                UUID.randomUUID().toString(),
                stream,
                start,
                setting,
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeMap<>());
    }

    public Lease lease(String shardId) {
        return leases.getOrDefault(shardId, new Lease(Checkpoint.at(start), null));
    }

    /** Throws {@link UnusableStateException} unless the positions are those of this stream. */
    public void requireStream(StreamIdentity found) {
        if (!stream.equals(found)) {
            throw new UnusableStateException("""
                    The stored checkpoints belong to %s, but 'Stream Name' now leads to %s: %s. Nothing is read. \
                    To read this stream from 'Initial Stream Position', stop the processor and clear its state.""".formatted(
                            stream,
                            found,
                            stream.arn().equals(found.arn())
                                    ? "the stream was deleted and created again"
                                    : "the name, the Region or the account has changed"));
        }
    }

    /** Forgets a node, and frees its shards. */
    void dismiss(String node) {
        heartbeats.remove(node);
        leases.replaceAll((shardId, lease) -> node.equals(lease.owner()) ? lease.released() : lease);
    }
}
