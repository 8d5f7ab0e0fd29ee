package io.nifikinesis.testkit;

import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A shard's records, lineage and quotas. A position is the index of the next record to read. */
final class Shard {
    static final int MIB = 1024 * 1024;

    /** A stored record. Its sequence number follows from its index. */
    record Slot(@Nullable String key, byte[] data, long arrival, int size) {}

    /** What a shard gains when it is split or merged. */
    record End(long time, List<Shard> children) {}

    final String id;
    /** The shard as error messages name it. */
    final String label;

    final BigInteger firstHash;
    final BigInteger lastHash;
    final List<String> parents;
    final long created;
    final SequenceNumbers numbers;
    final Quota readCalls = new Quota(5);
    final Quota readBytes = new Quota(2 * MIB);

    private final Quota writtenRecords = new Quota(1000);
    private final Quota writtenBytes = new Quota(MIB);
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final List<Slot> slots = new ArrayList<>();
    private volatile int size;
    private volatile int trimmed;
    private volatile @Nullable End end;

    Shard(
            LocalStream stream,
            int index,
            BigInteger firstHash,
            BigInteger lastHash,
            List<String> parents,
            long created) {
        this.id = String.format(Locale.ROOT, "shardId-%012d", index);
        this.label = "shard " + id + " in " + stream.label();
        this.firstHash = firstHash;
        this.lastHash = lastHash;
        this.parents = parents;
        this.created = created;
        this.numbers = new SequenceNumbers(stream.incarnation(), index, label);
    }

    boolean withinWriteQuota(int bytes) {
        return writtenRecords.tryTakeWith(writtenBytes, bytes);
    }

    /** The new record's sequence number, or null when the shard has been closed. */
    @Nullable
    String append(Slot slot) {
        int count;
        lock.lock();
        try {
            if (end != null) {
                return null;
            }
            slots.add(slot);
            count = trimmed + slots.size();
            size = count;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
        return numbers.of(count, 0);
    }

    /** Reads within both limits, but at least one record if the count allows it. */
    Page read(int position, int maxRecords, int maxBytes, long now) {
        lock.lock();
        try {
            int from = Math.max(position, trimmed) - trimmed;
            int to = from;
            int bytes = 0;
            while (to < slots.size()
                    && to - from < maxRecords
                    && (to == from || bytes + slots.get(to).size <= maxBytes)) {
                bytes += slots.get(to++).size;
            }
            boolean atTip = to == slots.size();
            return new Page(
                    this,
                    trimmed + from,
                    new ArrayList<>(slots.subList(from, to)),
                    bytes,
                    atTip ? 0 : Math.max(1, now - slots.get(to).arrival),
                    atTip ? end : null);
        } finally {
            lock.unlock();
        }
    }

    /** The position that a starting point names, given the request's names for its three members. */
    int position(Input start, String typeMember, String numberMember, long now) {
        String type = start.text(typeMember);
        boolean needsNumber = type.endsWith("_SEQUENCE_NUMBER");
        if (needsNumber != start.has(numberMember) || (type.equals("AT_TIMESTAMP") && !start.has("Timestamp"))) {
            throw AwsError.INVALID_ARGUMENT.with(
                    "Must either specify (1) AT_SEQUENCE_NUMBER or AFTER_SEQUENCE_NUMBER and "
                            + "a sequence number, (2) AT_TIMESTAMP and a timestamp or (3) TRIM_HORIZON or LATEST and neither.");
        }
        return switch (type) {
            case "TRIM_HORIZON" -> trimmed;
            case "LATEST" -> size;
            case "AT_SEQUENCE_NUMBER" -> numbers.indexOf(start.text(numberMember), false, size);
            case "AFTER_SEQUENCE_NUMBER" -> {
                int next = numbers.indexOf(start.text(numberMember), true, size);
                // A position after a record that has aged out has aged out with it.
                yield next == trimmed && next > 0 ? next - 1 : next;
            }
            case "AT_TIMESTAMP" -> positionAt(start.epochMillis("Timestamp"), now);
            default -> throw AwsError.VALIDATION.with("Unknown " + typeMember + " " + type);
        };
    }

    private int positionAt(long time, long now) {
        if (time > now) {
            throw AwsError.INVALID_ARGUMENT.with("The timestampInMillis parameter cannot be greater than the "
                    + "currentTimestampInMillis. timestampInMillis: " + time + ", currentTimestampInMillis: " + now);
        }
        lock.lock();
        try {
            int index = 0;
            while (index < slots.size() && slots.get(index).arrival < time) {
                index++;
            }
            return trimmed + index;
        } finally {
            lock.unlock();
        }
    }

    /** Waits until there is something to report at this position, or the time is up. */
    void awaitNews(int position, Duration timeout) throws InterruptedException {
        lock.lock();
        try {
            long left = timeout.toNanos();
            while (size <= position && end == null && left > 0) {
                left = changed.awaitNanos(left);
            }
        } finally {
            lock.unlock();
        }
    }

    void close(End end) {
        lock.lock();
        try {
            this.end = end;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    void trim() {
        lock.lock();
        try {
            slots.clear();
            trimmed = size;
        } finally {
            lock.unlock();
        }
    }

    int size() {
        return size;
    }

    int trimmed() {
        return trimmed;
    }

    boolean isOpen() {
        return end == null;
    }

    boolean wasOpenAtOrAfter(long time) {
        End closed = end;
        return closed == null || closed.time >= time;
    }

    Reply describe() {
        return Reply.of(
                "ShardId",
                id,
                "ParentShardId",
                parents.isEmpty() ? null : parents.getFirst(),
                "AdjacentParentShardId",
                parents.size() < 2 ? null : parents.getLast(),
                "HashKeyRange",
                hashKeyRange(),
                "SequenceNumberRange",
                Reply.of(
                        "StartingSequenceNumber",
                        numbers.of(0, 0),
                        "EndingSequenceNumber",
                        isOpen() ? null : numbers.of(size, SequenceNumbers.LAST_TICK)));
    }

    Reply describeAsChild() {
        return Reply.of("ShardId", id, "ParentShards", parents, "HashKeyRange", hashKeyRange());
    }

    private Reply hashKeyRange() {
        return Reply.of("StartingHashKey", firstHash, "EndingHashKey", lastHash);
    }
}
