package io.nifikinesis.publish;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What waits for one shard or, where the shards are unknown, for the whole stream. */
final class Lane {

    /** About a second of a shard's quota. */
    private static final int BACKLOG_MESSAGES = 1000;

    private static final int BACKLOG_BYTES = 1024 * 1024;

    final @Nullable String shardId;
    /** Chains from which an entry may be cut. */
    final Deque<Chain> ready = new ArrayDeque<>();
    /** Entries that wait for another attempt. */
    final Queue<Entry> resting = new PriorityQueue<>(Comparator.comparingLong(entry -> entry.dueAt));

    long lastStoredAt = -1;
    /** A reshard has closed the shard; only its open entries stay. */
    boolean retired;

    private final ShardPace pace = new ShardPace();
    private int waitingMessages;
    private long waitingWeight;
    private int openEntries;
    private long openBytes;

    Lane(@Nullable String shardId) {
        this.shardId = shardId;
    }

    boolean hasWork() {
        return !ready.isEmpty() || !resting.isEmpty();
    }

    /** Whether the shard throttles and has enough waiting to keep it busy. */
    boolean isCrowded() {
        return pace.isEnforced()
                && (waitingMessages + openEntries >= BACKLOG_MESSAGES
                        || waitingWeight + openBytes >= 2L * BACKLOG_BYTES);
    }

    void countWaiting(int messages, long weight) {
        waitingMessages += messages;
        waitingWeight += weight;
    }

    /** Adds what may go now: retries first, so that new entries cannot starve them. */
    void fill(Call call, Function<Chain, Entry> cutter, long now) {
        while (!call.isFull() && (shardId == null || pace.admits(now))) {
            Entry entry;
            if (!resting.isEmpty() && resting.element().dueAt <= now) {
                entry = resting.remove();
            } else if (!ready.isEmpty() && mayOpenMore()) {
                entry = open(cutter);
            } else {
                return;
            }
            if (call.offer(entry)) {
                pace.sent(entry.size);
            } else {
                resting.add(entry);
            }
        }
    }

    /** With no quota to pace by, the backoff of a bounded number of entries is what limits the rate. */
    private boolean mayOpenMore() {
        return shardId != null
                || resting.isEmpty()
                || (openEntries < BACKLOG_MESSAGES / 2 && openBytes < BACKLOG_BYTES);
    }

    private Entry open(Function<Chain, Entry> cutter) {
        Chain chain = ready.remove();
        Entry entry = cutter.apply(chain);
        if (!chain.ordered && !chain.waiting.isEmpty()) {
            ready.add(chain);
        }
        openEntries++;
        openBytes += entry.size;
        return entry;
    }

    void answered(Entry entry, boolean throttled, long sentAt, long now) {
        if (shardId != null) {
            pace.answered(entry.size, throttled, sentAt, now);
        }
    }

    void close(Entry entry) {
        openEntries--;
        openBytes -= entry.size;
    }
}
