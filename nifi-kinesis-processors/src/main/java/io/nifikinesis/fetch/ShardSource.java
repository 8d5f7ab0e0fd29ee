package io.nifikinesis.fetch;

import io.nifikinesis.shards.Position;
import java.io.IOException;
import java.time.Instant;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;
import software.amazon.awssdk.services.kinesis.model.StartingPosition;

/** One shard's pages, by polling or by subscription. Used by one virtual thread, which an interrupt stops. */
interface ShardSource {

    /** Waits for the next page. The position counts only when the source has to be opened. */
    Page next(Position from, Budget.Claim claim) throws IOException, InterruptedException;

    /** Lets go of the iterator or subscription, so that the next page is sought from its position. */
    void close();

    /** The IAM action of the latest call. */
    String action();

    static StartingPosition startingPosition(Position position) {
        StartingPosition.Builder start = StartingPosition.builder();
        return switch (position) {
            case Position.Oldest oldest ->
                start.type(ShardIteratorType.TRIM_HORIZON).build();
            case Position.From(long millis) ->
                start.type(ShardIteratorType.AT_TIMESTAMP)
                        .timestamp(Instant.ofEpochMilli(millis))
                        .build();
            case Position.After(String number) ->
                start.type(ShardIteratorType.AFTER_SEQUENCE_NUMBER)
                        .sequenceNumber(number)
                        .build();
            case Position.Within within ->
                start.type(ShardIteratorType.AT_SEQUENCE_NUMBER)
                        .sequenceNumber(within.sequenceNumber())
                        .build();
            case Position.Ended ended -> throw new IllegalArgumentException("A finished shard is not read");
        };
    }
}
