package io.nifikinesis.payload;

import org.jspecify.annotations.Nullable;

/**
 * A record as Kinesis stores it, which may hold many messages.
 *
 * @param partitionKey absent on a stream with the AUTO distribution strategy, if the producer sent none
 * @param firstSubSequence members of an aggregate before this one were read by the consumer that we took over from
 */
public record StreamRecord(
        Bytes data, @Nullable String partitionKey, String sequenceNumber, long arrivalMillis, long firstSubSequence) {

    public static final int MAX_KEY_CHARACTERS = 256;

    public StreamRecord(Bytes data, @Nullable String partitionKey, String sequenceNumber, long arrivalMillis) {
        this(data, partitionKey, sequenceNumber, arrivalMillis, 0);
    }

    public StreamRecord startingAt(long subSequence) {
        return new StreamRecord(data, partitionKey, sequenceNumber, arrivalMillis, subSequence);
    }
}
