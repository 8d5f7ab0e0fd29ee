package io.nifikinesis.shards;

/** Where the reading of a shard goes on. */
public sealed interface Position {

    Position OLDEST = new Oldest();
    Position ENDED = new Ended();

    /** At the oldest record that the shard still has. */
    record Oldest() implements Position {}

    /** At the first record that arrived at this time or later, by Kinesis's clock. */
    record From(long epochMillis) implements Position {}

    /** Just past a whole record. */
    record After(String sequenceNumber) implements Position {}

    /** Past one member of a record that may be an aggregate. Only an import leaves such a position. */
    record Within(String sequenceNumber, long lastSubSequence) implements Position {}

    /** The shard is closed, and all of it is committed. */
    record Ended() implements Position {}
}
