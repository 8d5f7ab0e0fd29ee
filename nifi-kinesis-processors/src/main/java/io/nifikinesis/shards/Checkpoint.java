package io.nifikinesis.shards;

/**
 * How far a shard has been read.
 *
 * @param asOfMillis what arrived before this time, by Kinesis's clock, lies before the position; 0 until the first reply
 */
public record Checkpoint(Position position, long asOfMillis) {

    public static Checkpoint at(Position position) {
        return new Checkpoint(position, 0);
    }

    public boolean isEnded() {
        return position instanceof Position.Ended;
    }
}
