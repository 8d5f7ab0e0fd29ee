package io.nifikinesis.fetch;

import io.nifikinesis.aws.Backoff;
import io.nifikinesis.payload.StreamRecord;
import io.nifikinesis.shards.Checkpoint;
import io.nifikinesis.shards.Holdings;
import io.nifikinesis.shards.Position;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * One shard's records between fetch and commit. They stay here until they are committed, and only one batch is out at a
 * time, so a failed commit is simply taken again and the checkpoint can pass no gap. Guarded by the backlog's lock.
 */
final class ShardQueue {

    private static final Backoff RETRY = new Backoff(Duration.ofMillis(200), Duration.ofSeconds(10));

    private static final class Entry {
        final List<StreamRecord> records;
        final Budget.Claim claim;
        final long weight;
        final long addedAt;
        Checkpoint reached;
        int committed;

        Entry(Chunk chunk, Budget.Claim claim, long addedAt) {
            this.records = chunk.records();
            this.claim = claim;
            this.weight = Page.weight(records);
            this.addedAt = addedAt;
            this.reached = chunk.reached();
        }
    }

    private final String shardId;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private Checkpoint committed;
    private long weight;
    private long millisBehind;
    private boolean complete;
    private boolean retired;
    private boolean busy;
    private int failures;
    private long notBefore;
    private long movedAt;

    ShardQueue(String shardId, Checkpoint from, long now) {
        this.shardId = shardId;
        this.committed = from;
        this.notBefore = now;
        this.movedAt = now;
    }

    void add(Chunk chunk, Budget.Claim claim, long now) {
        if (retired) {
            claim.release();
            return;
        }
        millisBehind = chunk.millisBehind();
        complete = chunk.last();
        if (entries.isEmpty()) {
            movedAt = now;
        }
        if (!chunk.records().isEmpty()) {
            Entry entry = new Entry(chunk, claim, now);
            claim.settle(entry.weight);
            weight += entry.weight;
            entries.add(entry);
            return;
        }
        claim.release();
        if (entries.isEmpty()) {
            committed = chunk.reached();
        } else {
            entries.getLast().reached = chunk.reached();
        }
    }

    /** While a shard is behind, its records wait to fill a batch, unless that would hold up the fetching. */
    boolean isReady(BatchLimits limits, boolean memoryIsShort, long now) {
        if (busy || entries.isEmpty() || now - notBefore < 0) {
            return false;
        }
        Entry first = entries.getFirst();
        return millisBehind == 0
                || complete
                || memoryIsShort
                || first.committed > 0
                || weight >= limits.bytes()
                || now - first.addedAt >= limits.duration().toNanos();
    }

    /** The oldest records that fit, and at least one. */
    List<StreamRecord> take(long maxBytes) {
        busy = true;
        List<StreamRecord> batch = new ArrayList<>();
        long bytes = 0;
        for (Entry entry : entries) {
            int end = entry.committed;
            while (end < entry.records.size()) {
                bytes += entry.records.get(end).data().length();
                if (bytes > maxBytes && (end > entry.committed || !batch.isEmpty())) {
                    break;
                }
                end++;
            }
            batch.addAll(entry.records.subList(entry.committed, end));
            if (end < entry.records.size()) {
                break;
            }
        }
        return batch;
    }

    /** Ends the batch that is out, of which this many leading records were committed. */
    void settle(int count, long now) {
        busy = false;
        failures = count == 0 ? failures + 1 : 0;
        if (count == 0) {
            notBefore = now + RETRY.after(failures).toNanos();
        } else {
            movedAt = now;
        }
        for (int left = count; left > 0; ) {
            Entry first = entries.getFirst();
            int step = Math.min(left, first.records.size() - first.committed);
            first.committed += step;
            left -= step;
            if (first.committed == first.records.size()) {
                committed = first.reached;
                removeFirst();
            } else {
                StreamRecord last = first.records.get(first.committed - 1);
                committed = new Checkpoint(new Position.After(last.sequenceNumber()), last.arrivalMillis());
            }
        }
        if (retired) {
            retire();
        }
    }

    void retire() {
        retired = true;
        while (!busy && !entries.isEmpty()) {
            removeFirst();
        }
    }

    private void removeFirst() {
        Entry first = entries.removeFirst();
        weight -= first.weight;
        first.claim.release();
    }

    /** Whether the checkpoint has made its last move here, which the other nodes should hear of at once. */
    boolean isDone() {
        return entries.isEmpty() && (complete || retired);
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    Holdings.Held held() {
        return new Holdings.Held(committed, retired, busy);
    }

    /** A shard that gets no replies falls behind by the clock, whatever its last reply said. */
    Lag lag(long nowMillis, long now) {
        Duration still = Duration.ofNanos(now - movedAt);
        if (entries.isEmpty()) {
            return new Lag(shardId, still.plusMillis(millisBehind), still, false);
        }
        Entry first = entries.getFirst();
        long arrival = first.records.get(first.committed).arrivalMillis();
        return new Lag(shardId, Duration.ofMillis(nowMillis - arrival), still, true);
    }

    String shardId() {
        return shardId;
    }

    Checkpoint committed() {
        return committed;
    }

    long weight() {
        return weight;
    }

    long millisBehind() {
        return millisBehind;
    }
}
