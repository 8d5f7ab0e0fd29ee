package io.nifikinesis.testkit;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One stream's shards: which one owns a hash key, and how splits and merges replace them. */
final class ShardSet {
    private final LocalStream stream;
    private final Conditions conditions;
    private final NavigableMap<String, Shard> shards = new ConcurrentSkipListMap<>();
    private final ReentrantLock resharding = new ReentrantLock();
    private final AtomicInteger nextShardIndex = new AtomicInteger();
    private volatile NavigableMap<BigInteger, Shard> openByFirstHash;

    ShardSet(LocalStream stream, int shardCount, Conditions conditions) {
        this.stream = stream;
        this.conditions = conditions;
        BigInteger width = HashKeys.SPACE.divide(BigInteger.valueOf(shardCount));
        for (int i = 0; i < shardCount; i++) {
            BigInteger first = width.multiply(BigInteger.valueOf(i));
            BigInteger limit = i == shardCount - 1 ? HashKeys.SPACE : first.add(width);
            Shard shard = new Shard(
                    stream,
                    nextShardIndex.getAndIncrement(),
                    first,
                    limit.subtract(BigInteger.ONE),
                    List.of(),
                    stream.created().toEpochMilli());
            shards.put(shard.id, shard);
        }
        openByFirstHash = indexOpenShards();
    }

    @Nullable
    Shard get(String shardId) {
        return shards.get(shardId);
    }

    /** Never shows half of a reshard. */
    List<Shard> all() {
        resharding.lock();
        try {
            return List.copyOf(shards.values());
        } finally {
            resharding.unlock();
        }
    }

    /** In the order of their hash ranges. */
    Collection<Shard> open() {
        return openByFirstHash.values();
    }

    Shard owner(BigInteger hash) {
        Shard shard = requireNonNull(openByFirstHash.floorEntry(hash)).getValue();
        if (shard.isOpen()) {
            return shard;
        }
        resharding.lock();
        try {
            return requireNonNull(openByFirstHash.floorEntry(hash)).getValue();
        } finally {
            resharding.unlock();
        }
    }

    void remove(String shardId) {
        shards.remove(shardId);
    }

    @CanIgnoreReturnValue
    List<String> split(Shard parent, BigInteger at) {
        if (at.compareTo(parent.firstHash) <= 0 || at.compareTo(parent.lastHash) > 0) {
            throw AwsError.INVALID_ARGUMENT.with("NewStartingHashKey " + at + " is not within " + parent.label + ".");
        }
        return reshard(List.of(parent), List.of(parent.firstHash, at, parent.lastHash.add(BigInteger.ONE)));
    }

    String merge(Shard one, Shard other) {
        if (!one.lastHash.min(other.lastHash).add(BigInteger.ONE).equals(one.firstHash.max(other.firstHash))) {
            throw AwsError.INVALID_ARGUMENT.with("Shards " + one.id + " and " + other.id + " in " + stream.label()
                    + " are not an adjacent pair of shards eligible for merging");
        }
        List<BigInteger> bounds = List.of(
                one.firstHash.min(other.firstHash),
                one.lastHash.max(other.lastHash).add(BigInteger.ONE));
        return reshard(List.of(one, other), bounds).getFirst();
    }

    /** Replaces the parents with one child from each bound up to the next. */
    private List<String> reshard(List<Shard> parents, List<BigInteger> bounds) {
        resharding.lock();
        try {
            for (Shard parent : parents) {
                if (!parent.isOpen()) {
                    throw AwsError.INVALID_ARGUMENT.with("The " + parent.label + " has already been merged or split.");
                }
            }
            List<String> parentIds = parents.stream().map(parent -> parent.id).toList();
            long now = conditions.now();
            List<Shard> children = new ArrayList<>();
            for (int i = 1; i < bounds.size(); i++) {
                Shard child = new Shard(
                        stream,
                        nextShardIndex.getAndIncrement(),
                        bounds.get(i - 1),
                        bounds.get(i).subtract(BigInteger.ONE),
                        parentIds,
                        now);
                children.add(child);
                shards.put(child.id, child);
            }
            parents.forEach(parent -> parent.close(new Shard.End(now, children)));
            openByFirstHash = indexOpenShards();
            return children.stream().map(child -> child.id).toList();
        } finally {
            resharding.unlock();
        }
    }

    private NavigableMap<BigInteger, Shard> indexOpenShards() {
        NavigableMap<BigInteger, Shard> open = new TreeMap<>();
        shards.values().stream().filter(Shard::isOpen).forEach(shard -> open.put(shard.firstHash, shard));
        return open;
    }
}
