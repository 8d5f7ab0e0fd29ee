package io.nifikinesis.publish;

import io.nifikinesis.payload.Aggregates;
import io.nifikinesis.payload.Bytes;
import java.nio.ByteBuffer;
import java.util.List;

/** How several messages share one record. A message that is alone in its record is always sent as it is. */
public enum Packing {
    NONE(1, 0),
    /** One key's messages, under that key, so that no reshard can leave a member in the wrong shard. */
    KPL(Aggregates.MAX_MEMBERS, 50 * 1024),
    /** End to end. Firehose splits a record back into at most 500 parts. */
    JOINED(500, FirehoseService.MAX_RECORD_BYTES);

    final int maxMessages;
    final int maxBytes;

    Packing(int maxMessages, int maxBytes) {
        this.maxMessages = maxMessages;
        this.maxBytes = maxBytes;
    }

    int overhead(String key) {
        return this == KPL ? Aggregates.overhead(key) : 0;
    }

    int memberSize(OutgoingMessage message) {
        int length = message.data().length();
        return this == KPL ? Aggregates.memberSize(length) : length;
    }

    Bytes pack(String key, List<OutgoingMessage> messages) {
        if (messages.size() == 1) {
            return messages.getFirst().data();
        }
        List<Bytes> members = messages.stream().map(OutgoingMessage::data).toList();
        if (this == KPL) {
            return Aggregates.pack(key, members);
        }
        ByteBuffer joined =
                ByteBuffer.allocate(members.stream().mapToInt(Bytes::length).sum());
        members.forEach(member -> joined.put(member.array(), member.offset(), member.length()));
        return Bytes.of(joined.array());
    }
}
