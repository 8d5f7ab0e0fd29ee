package io.nifikinesis.soak;

/** What goes wrong. */
enum Disturbance {
    KILL_NODE,
    /** For longer than a lease lasts. */
    FREEZE_NODE,
    PAUSE_NODE,
    RESTART_NODE,
    RESTART_ZOOKEEPER,
    FILL_QUEUE,
    RESTART_CONSUMER,
    RESTART_PUBLISHERS,
    SPLIT_SHARD,
    MERGE_SHARDS,
    THROTTLE,
    DROP_REPLIES,
    EXPIRE_ITERATORS,
    EXPIRE_CREDENTIALS;

    /** The others happen to the cluster. */
    boolean hitsKinesis() {
        return switch (this) {
            case DROP_REPLIES, SPLIT_SHARD, MERGE_SHARDS, THROTTLE, EXPIRE_ITERATORS, EXPIRE_CREDENTIALS -> true;
            default -> false;
        };
    }
}
