package io.nifikinesis.publish;

import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** The lane for each key of one stream. A shard keeps its lane, and so its pace, for as long as it is open. */
final class LaneMap {

    private static final int RANDOM_KEY_LENGTH = 16;
    private static final int RANDOM_KEY_DRAWS = 4;

    private final Lane unpaced = new Lane(null);
    private Map<String, Lane> byShard = Map.of();
    private ShardMap shards = ShardMap.NONE;

    void follow(ShardMap next) {
        Map<String, Lane> closed = new HashMap<>(byShard);
        byShard = new HashMap<>();
        for (String id : next.shardIds()) {
            Lane kept = closed.remove(id);
            byShard.put(id, kept == null ? new Lane(id) : kept);
        }
        closed.values().forEach(lane -> lane.retired = true);
        unpaced.retired = !byShard.isEmpty();
        shards = next;
    }

    Lane laneOf(String key) {
        return byShard.getOrDefault(shards.shardOf(key), unpaced);
    }

    /** A chain under a random key of at most this length, away from crowded shards if a few draws find a way. */
    Chain randomChain(int maxKeyLength) {
        for (int draw = 1; ; draw++) {
            String key = HexFormat.of()
                    .toHexDigits(ThreadLocalRandom.current().nextLong(), Math.min(RANDOM_KEY_LENGTH, maxKeyLength));
            Lane lane = laneOf(key);
            if (draw == RANDOM_KEY_DRAWS || !lane.isCrowded()) {
                return new Chain(key, false, lane);
            }
        }
    }

    Crowding crowding(Set<String> crowdedKeys) {
        Set<String> crowdedShards = new HashSet<>();
        byShard.forEach((id, lane) -> {
            if (lane.isCrowded()) {
                crowdedShards.add(id);
            }
        });
        ShardMap snapshot = shards;
        return key -> crowdedKeys.contains(key)
                || (!crowdedShards.isEmpty() && crowdedShards.contains(snapshot.shardOf(key)));
    }
}
