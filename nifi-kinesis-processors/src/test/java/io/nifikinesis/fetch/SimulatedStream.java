package io.nifikinesis.fetch;

import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.StreamRecord;
import io.nifikinesis.shards.Lineage;
import io.nifikinesis.shards.Position;
import io.nifikinesis.shards.StreamIdentity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A stream with no network or clock. Sequence numbers count across all shards, so they also give each key's order. */
final class SimulatedStream {
    static final StreamIdentity IDENTITY = new StreamIdentity("arn:simulated", Instant.EPOCH);
    static final int KEYS = 16;

    final List<StreamRecord> written = new ArrayList<>();

    private final NavigableMap<String, Set<String>> parents = new TreeMap<>();
    private final Map<String, List<StreamRecord>> records = new HashMap<>();
    private final String[] shardOfKey = new String[KEYS];

    SimulatedStream(int shards) {
        for (int i = 0; i < shards; i++) {
            Arrays.fill(shardOfKey, i * KEYS / shards, KEYS, newShard(Set.of()));
        }
    }

    void put(int key) {
        StreamRecord record = new StreamRecord(Bytes.of(new byte[10]), "key" + key, String.valueOf(written.size()), 1);
        written.add(record);
        records.get(shardOfKey[key]).add(record);
    }

    /** Splits between this key and the next if they share a shard, and otherwise merges their shards. */
    void reshard(int key) {
        Set<String> closing = Set.copyOf(List.of(shardOfKey[key], shardOfKey[key + 1]));
        String low = newShard(closing);
        String high = closing.size() == 1 ? newShard(closing) : low;
        for (int i = 0; i < KEYS; i++) {
            if (closing.contains(shardOfKey[i])) {
                shardOfKey[i] = i <= key ? low : high;
            }
        }
    }

    private String newShard(Set<String> parentIds) {
        String id = "shardId-%012d".formatted(records.size());
        parents.put(id, parentIds);
        records.put(id, new ArrayList<>());
        return id;
    }

    /** Ages out the oldest closed shard, if it qualifies. */
    void ageOut(Predicate<String> finished) {
        parents.keySet().stream()
                .filter(this::isClosed)
                .findFirst()
                .filter(finished)
                .ifPresent(parents::remove);
    }

    boolean isListed(String shardId) {
        return parents.containsKey(shardId);
    }

    Set<String> openShards() {
        return new TreeSet<>(Arrays.asList(shardOfKey));
    }

    private boolean isClosed(String shardId) {
        return !Arrays.asList(shardOfKey).contains(shardId);
    }

    Lineage list() {
        return new Lineage(parents.entrySet().stream()
                .map(shard -> new Lineage.Shard(shard.getKey(), shard.getValue(), isClosed(shard.getKey())))
                .toList());
    }

    Page read(String shardId, Position from, int limit) {
        int after = from instanceof Position.After(String number) ? Integer.parseInt(number) : -1;
        List<StreamRecord> rest = records.get(shardId).stream()
                .filter(record -> Integer.parseInt(record.sequenceNumber()) > after)
                .toList();
        boolean last = rest.size() <= limit && isClosed(shardId);
        return new Page(
                rest.stream().limit(limit).toList(), last ? null : "more", null, rest.size() > limit ? 1000 : 0, last);
    }
}
