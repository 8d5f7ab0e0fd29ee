package io.nifikinesis.publish;

import com.google.common.base.Utf8;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Messages that go under one partition key, oldest first. */
final class Chain {

    final String key;
    /** Whether an entry must end before the next is cut. */
    final boolean ordered;

    final Deque<OutgoingMessage> waiting = new ArrayDeque<>(1);
    /** When the chain last went from empty to not empty. */
    long waitingSince;

    private final int keyBytes;
    private long waitingWeight;
    private Lane lane;

    Chain(String key, boolean ordered, Lane lane) {
        this.key = key;
        this.ordered = ordered;
        this.keyBytes = Utf8.encodedLength(key);
        this.lane = lane;
    }

    Lane lane() {
        return lane;
    }

    void moveTo(Lane next) {
        lane.countWaiting(-waiting.size(), -waitingWeight);
        next.countWaiting(waiting.size(), waitingWeight);
        lane = next;
    }

    void add(OutgoingMessage message, long now) {
        if (waiting.isEmpty()) {
            waitingSince = now;
        }
        waiting.add(message);
        waitingWeight += message.weight();
        lane.countWaiting(1, message.weight());
    }

    OutgoingMessage take() {
        OutgoingMessage message = waiting.remove();
        waitingWeight -= message.weight();
        lane.countWaiting(-1, -message.weight());
        return message;
    }

    /** Takes as many messages as one record of this size holds, and at least one. */
    Entry cut(Packing packing, int maxBytes) {
        OutgoingMessage first = take();
        if (packing != Packing.NONE) {
            List<OutgoingMessage> messages = new ArrayList<>(List.of(first));
            int size = keyBytes + packing.overhead(key) + packing.memberSize(first);
            while (!waiting.isEmpty()
                    && messages.size() < packing.maxMessages
                    && size + packing.memberSize(waiting.element()) <= maxBytes) {
                size += packing.memberSize(waiting.element());
                messages.add(take());
            }
            if (messages.size() > 1) {
                return new Entry(this, messages, size);
            }
        }
        return new Entry(this, List.of(first), keyBytes + first.data().length());
    }
}
