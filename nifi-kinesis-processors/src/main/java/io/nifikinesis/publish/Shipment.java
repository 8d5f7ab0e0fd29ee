package io.nifikinesis.publish;

import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.publish.PutOutcome.Failed;
import io.nifikinesis.publish.PutOutcome.Invalid;
import io.nifikinesis.publish.PutOutcome.Stored;
import io.nifikinesis.publish.PutOutcome.Withdrawn;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages of one input, numbered from 0, and how each ended. It keeps no message, so an input may be any size. */
public final class Shipment {

    public enum Fate {
        STORED,
        FAILED,
        INVALID,
        WITHDRAWN
    }

    /** Once this much has failed the rest is not tried, or an outage would cost one retry timeout per window. */
    private static final long GIVE_UP_WEIGHT = Publisher.WINDOW_BYTES / 2;

    private final StreamRef stream;
    private final @Nullable String forbiddenArn;
    private final BitSet failed = new BitSet(0);
    private final BitSet invalid = new BitSet(0);
    private final BitSet withdrawn = new BitSet(0);
    private final Map<String, Failed> failedKeys = new HashMap<>();
    private int size;
    private int settled;
    private long failedWeight;
    private @Nullable Stored lastStored;
    private @Nullable Failed firstFailed;
    private @Nullable Invalid firstInvalid;
    private @Nullable Runnable whenSettled;

    /** If the stream turns out to be the one with the forbidden ARN, every message is invalid. */
    public Shipment(StreamRef stream, @Nullable String forbiddenArn) {
        this.stream = stream;
        this.forbiddenArn = forbiddenArn;
    }

    public StreamRef stream() {
        return stream;
    }

    @Nullable
    String forbiddenArn() {
        return forbiddenArn;
    }

    /** The next message, which the caller must submit. */
    public synchronized OutgoingMessage add(@Nullable String key, Bytes data) {
        return new OutgoingMessage(this, size++, key, data);
    }

    /** Counts a message that cannot even be offered. */
    public synchronized void addUnsent(PutOutcome.Unsent outcome) {
        settle(size++, outcome);
    }

    /** Counts a message that an earlier attempt stored. */
    public synchronized void addStored() {
        size++;
        settled++;
    }

    synchronized void settle(int index, PutOutcome outcome) {
        settled++;
        switch (outcome) {
            case Stored stored -> lastStored = stored;
            case Failed failure -> {
                failed.set(index);
                firstFailed = firstFailed == null ? failure : firstFailed;
            }
            case Invalid refusal -> {
                invalid.set(index);
                firstInvalid = firstInvalid == null ? refusal : firstInvalid;
            }
            case Withdrawn unused -> withdrawn.set(index);
        }
        notifyIfSettled();
    }

    /** No message follows. The action runs once all have ended, perhaps under the publisher's lock: it must not block. */
    public synchronized void seal(Runnable action) {
        whenSettled = action;
        notifyIfSettled();
    }

    private void notifyIfSettled() {
        if (whenSettled != null && settled == size) {
            whenSettled.run();
        }
    }

    /** Notes a message that failed on its own account, not for following another. */
    synchronized void blame(OutgoingMessage message) {
        failedWeight += message.weight();
    }

    synchronized void closeKey(String key, Failed failure) {
        failedKeys.putIfAbsent(key, failure);
    }

    /** The failure that a new message with this key must follow, if there is one. */
    synchronized @Nullable Failed failureAhead(@Nullable String key) {
        return failedWeight >= GIVE_UP_WEIGHT ? firstFailed : failedKeys.get(key);
    }

    public synchronized int size() {
        return size;
    }

    /** Meaningful once the shipment is settled. */
    public synchronized Fate fate(int index) {
        if (failed.get(index)) {
            return Fate.FAILED;
        }
        if (invalid.get(index)) {
            return Fate.INVALID;
        }
        return withdrawn.get(index) ? Fate.WITHDRAWN : Fate.STORED;
    }

    /** The indexes of the stored messages, once the shipment is settled. */
    public synchronized BitSet stored() {
        BitSet stored = new BitSet(size);
        stored.set(0, size);
        Stream.of(failed, invalid, withdrawn).forEach(stored::andNot);
        return stored;
    }

    public synchronized int count(Fate fate) {
        return switch (fate) {
            case STORED -> settled - failed.cardinality() - invalid.cardinality() - withdrawn.cardinality();
            case FAILED -> failed.cardinality();
            case INVALID -> invalid.cardinality();
            case WITHDRAWN -> withdrawn.cardinality();
        };
    }

    public synchronized @Nullable Stored lastStored() {
        return lastStored;
    }

    /** Why the first message to meet this fate was not stored. */
    public synchronized PutOutcome.@Nullable Unsent reason(Fate fate) {
        return switch (fate) {
            case FAILED -> firstFailed;
            case INVALID -> firstInvalid;
            case STORED, WITHDRAWN -> null;
        };
    }
}
