package io.nifikinesis.publish;

import java.util.Set;

/** The keys and shards of a stream that had all that they could use at one moment. */
public record Crowding(Set<String> keys, Set<String> shardIds, ShardMap shards) {

    public static final Crowding NONE = new Crowding(Set.of(), Set.of(), ShardMap.NONE);

    /** How many messages are worth holding for a key whose messages go one at a time. */
    static final int KEY_BACKLOG = 200;

    public boolean includes(String key) {
        return keys.contains(key) || (!shardIds.isEmpty() && shardIds.contains(shards.shardOf(key)));
    }
}
