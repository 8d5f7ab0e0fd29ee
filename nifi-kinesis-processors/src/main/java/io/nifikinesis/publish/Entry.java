package io.nifikinesis.publish;

import java.util.List;

/** One record of a call, from its first attempt to its last. */
final class Entry {

    final Chain chain;
    final Lane lane;
    final List<OutgoingMessage> messages;
    /** With the key, as limits and quotas count it. */
    final int size;

    int rejections;
    long firstRejectedAt;
    long dueAt;

    Entry(Chain chain, List<OutgoingMessage> messages, int size) {
        this.chain = chain;
        this.lane = chain.lane();
        this.messages = messages;
        this.size = size;
    }
}
