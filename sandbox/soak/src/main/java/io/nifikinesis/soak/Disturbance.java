package io.nifikinesis.soak;

/** What goes wrong. Only the first three may repeat a message. */
enum Disturbance {
    KILL_NODE,
    /** For longer than a lease lasts. */
    FREEZE_NODE,
    DROP_REPLIES,

    PAUSE_NODE,
    RESTART_NODE,
    RESTART_ZOOKEEPER,
    FILL_QUEUE,
    RESTART_CONSUMER,
    RESTART_PUBLISHERS,
    SPLIT_SHARD,
    MERGE_SHARDS,
    THROTTLE,
    EXPIRE_ITERATORS,
    EXPIRE_CREDENTIALS;

    boolean isCrash() {
        return this == KILL_NODE || this == FREEZE_NODE;
    }

    /** The others happen to the cluster. */
    boolean hitsKinesis() {
        return switch (this) {
            case DROP_REPLIES, SPLIT_SHARD, MERGE_SHARDS, THROTTLE, EXPIRE_ITERATORS, EXPIRE_CREDENTIALS -> true;
            default -> false;
        };
    }
}
