package io.nifikinesis.payload;

import java.io.IOException;
import java.util.List;

/**
 * Turns a record into its messages, one at a time. Aggregates are always unpacked first. A message that is not in the
 * encoding passes unchanged, since streams are often shared by several kinds of producer.
 */
public enum Decoding {
    NONE,
    GZIP,
    CLOUDWATCH_LOGS;

    public interface Receiver {
        void accept(Message message) throws IOException;

        void refuse(Message message, String reason) throws IOException;

        void skipControlMessage();
    }

    /** Throws only what the receiver throws. */
    public void decode(StreamRecord record, Receiver receiver) throws IOException {
        Message whole = Message.of(record, record.data(), record.partitionKey(), 0);
        if (!Aggregates.isAggregate(record.data())) {
            if (record.firstSubSequence() == 0) {
                decode(record, whole, Aggregates.MAX_MEMBERS, receiver);
            }
            return;
        }
        List<Aggregates.Member> members;
        try {
            members = Aggregates.unpack(record.data());
        } catch (BadPayloadException e) {
            receiver.refuse(whole, e.reason());
            return;
        }
        int eventsLeft = Aggregates.MAX_MEMBERS;
        for (long i = record.firstSubSequence(); i < members.size(); i++) {
            Aggregates.Member member = members.get((int) i);
            eventsLeft -=
                    decode(record, Message.of(record, member.data(), member.partitionKey(), i), eventsLeft, receiver);
        }
    }

    /** Returns how many log events the message held. */
    private int decode(StreamRecord record, Message message, int maxEvents, Receiver receiver) throws IOException {
        if (this == NONE || !Gzip.isArchive(message.data())) {
            receiver.accept(message);
            return 0;
        }
        try {
            Bytes inflated = Gzip.inflate(message.data());
            LogEnvelope envelope = this == CLOUDWATCH_LOGS ? LogEnvelope.parse(inflated, maxEvents) : null;
            if (envelope == null) {
                receiver.accept(message.inflatedTo(inflated));
                return 0;
            }
            if (envelope.control()) {
                receiver.skipControlMessage();
            }
            boolean member = Aggregates.isAggregate(record.data());
            for (int i = 0; i < envelope.events().size(); i++) {
                long number = member ? message.subSequenceNumber() : i;
                receiver.accept(Message.of(record, envelope.message(i), message.partitionKey(), number));
            }
            return envelope.events().size();
        } catch (BadPayloadException e) {
            receiver.refuse(message, e.reason());
            return 0;
        }
    }
}
