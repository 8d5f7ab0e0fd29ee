package io.nifikinesis.shards;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * A stream's shards as one listing showed them, which may be out of date. Kinesis numbers shards in the order of their
 * creation, so a parent sorts before its children.
 */
public final class Lineage {

    public record Shard(String id, Set<String> parentIds, boolean closed) {}

    private final NavigableMap<String, Shard> shards = new TreeMap<>();
    private final Set<String> parentIds = new HashSet<>();

    public Lineage(Collection<Shard> listed) {
        for (Shard shard : listed) {
            shards.put(shard.id(), shard);
            parentIds.addAll(shard.parentIds());
        }
    }

    /** Parents first. */
    public Collection<Shard> shards() {
        return shards.values();
    }

    public boolean isClosed(String shardId) {
        Shard shard = shards.get(shardId);
        return shard != null && shard.closed();
    }

    /** The shards that can be read now without reordering any partition key. */
    List<String> readable(Map<String, Lease> leases) {
        // A parent that is no longer listed has aged out, so nothing waits for it.
        Set<String> unfinished = unfinished(leases);
        return shards.values().stream()
                .filter(shard -> unfinished.contains(shard.id()))
                .filter(shard -> shard.parentIds().stream().noneMatch(unfinished::contains))
                .map(Shard::id)
                .toList();
    }

    private Set<String> unfinished(Map<String, Lease> leases) {
        Set<String> unfinished = new HashSet<>();
        Set<String> succeeded = new HashSet<>();
        for (Shard shard : shards.descendingMap().values()) {
            Lease lease = leases.get(shard.id());
            // A shard with no entry but a descendant that has one has lost its end mark to a newer listing.
            boolean begun = lease != null || succeeded.contains(shard.id());
            if (begun) {
                succeeded.addAll(shard.parentIds());
            }
            if (!begun || (lease != null && !lease.checkpoint().isEnded())) {
                unfinished.add(shard.id());
            }
        }
        return unfinished;
    }

    /** Whether a shard has left the stream, as opposed to being newer than this listing. */
    boolean hasAgedOut(String shardId) {
        return !shards.containsKey(shardId) && shards.higherKey(shardId) != null;
    }

    /** Whether the entries show a reshard that this listing does not. */
    boolean isOlderThan(Map<String, Lease> leases) {
        return leases.entrySet().stream()
                .anyMatch(entry -> !shards.containsKey(entry.getKey())
                        || (entry.getValue().checkpoint().isEnded() && !parentIds.contains(entry.getKey())));
    }
}
