package io.nifikinesis.payload;

import org.jspecify.annotations.Nullable;

/**
 * What a producer sent: a plain record, a member of an aggregate, or a log event.
 *
 * @param original the bytes before inflating, which are what a dead letter must keep
 */
public record Message(
        Bytes data,
        Bytes original,
        @Nullable String partitionKey,
        String sequenceNumber,
        long subSequenceNumber,
        long arrivalMillis) {

    static Message of(StreamRecord record, Bytes data, @Nullable String partitionKey, long subSequenceNumber) {
        return new Message(
                data, data, partitionKey, record.sequenceNumber(), subSequenceNumber, record.arrivalMillis());
    }

    Message inflatedTo(Bytes inflated) {
        return new Message(inflated, original, partitionKey, sequenceNumber, subSequenceNumber, arrivalMillis);
    }
}
