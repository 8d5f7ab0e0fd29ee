package io.nifikinesis.fetch;

import com.google.common.collect.Maps;
import io.nifikinesis.shards.Checkpoint;
import io.nifikinesis.shards.Holdings;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the readers, NiFi's threads and the lease protocol meet: the queues of the shards that this node holds. */
final class Backlog implements Holdings {

    private record Slot(ShardQueue queue, Future<?> reader, Condition room) {}

    private final BatchLimits limits;
    private final Budget budget;
    private final Function<ShardQueue, Future<?>> startReader;
    private final Runnable onShardDone;
    private final LongSupplier nanos;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition arrival = lock.newCondition();
    private final Map<String, Slot> slots = new HashMap<>();

    /** The queues that have records, longest unserved first, so that a hot shard starves no other. */
    private final Set<ShardQueue> turns = new LinkedHashSet<>();

    private long allowedUntil;

    Backlog(
            BatchLimits limits,
            Budget budget,
            Function<ShardQueue, Future<?>> startReader,
            Runnable onShardDone,
            LongSupplier nanos) {
        this.limits = limits;
        this.budget = budget;
        this.startReader = startReader;
        this.onShardDone = onShardDone;
        this.nanos = nanos;
        this.allowedUntil = nanos.getAsLong();
    }

    /** Waits until the leases are good and the shard has less than two batches: one to commit and one to follow. */
    void awaitRoom(ShardQueue queue) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            Slot slot = slots.get(queue.shardId());
            // A reader whose slot has gone was interrupted with it.
            while (slot != null && (!isAllowed() || queue.weight() >= 2 * limits.bytes())) {
                slot.room().await();
            }
        } finally {
            lock.unlock();
        }
    }

    void add(ShardQueue queue, Chunk chunk, Budget.Claim claim) {
        locked(() -> {
            queue.add(chunk, claim, nanos.getAsLong());
            changed(queue);
        });
    }

    /** Null if no batch became ready in time. */
    @Nullable
    Batch take(Duration wait) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            Batch batch = takeReady();
            for (long left = wait.toNanos(); batch == null && left > 0; batch = takeReady()) {
                left = arrival.awaitNanos(left);
            }
            return batch;
        } finally {
            lock.unlock();
        }
    }

    private @Nullable Batch takeReady() {
        if (!isAllowed()) {
            return null;
        }
        long now = nanos.getAsLong();
        for (ShardQueue queue : turns) {
            if (queue.isReady(limits, budget.isContended(), now)) {
                return new Batch(
                        queue.shardId(),
                        queue.take(limits.bytes()),
                        queue.millisBehind(),
                        count -> settle(queue, count));
            }
        }
        return null;
    }

    private void settle(ShardQueue queue, int count) {
        locked(() -> {
            queue.settle(count, nanos.getAsLong());
            turns.remove(queue);
            changed(queue);
            Slot slot = slots.get(queue.shardId());
            if (slot != null) {
                slot.room().signalAll();
            }
        });
    }

    private void changed(ShardQueue queue) {
        if (!queue.isEmpty()) {
            turns.add(queue);
            arrival.signal();
        } else if (queue.isDone()) {
            onShardDone.run();
        }
    }

    List<Lag> lags(long nowMillis) {
        return locked(() -> slots.values().stream()
                .map(Slot::queue)
                .filter(queue -> !queue.isDone())
                .map(queue -> queue.lag(nowMillis, nanos.getAsLong()))
                .toList());
    }

    @Override
    public Map<String, Held> held() {
        return locked(() ->
                Map.copyOf(Maps.transformValues(slots, slot -> slot.queue().held())));
    }

    @Override
    public void start(String shardId, Checkpoint from) {
        locked(() -> {
            ShardQueue queue = new ShardQueue(shardId, from, nanos.getAsLong());
            slots.put(shardId, new Slot(queue, startReader.apply(queue), lock.newCondition()));
        });
    }

    @Override
    public void retire(String shardId) {
        locked(() -> halt(slots.get(shardId)));
    }

    @Override
    public void drop(String shardId) {
        locked(() -> halt(slots.remove(shardId)));
    }

    private void halt(@Nullable Slot slot) {
        if (slot != null) {
            slot.reader().cancel(true);
            slot.queue().retire();
            turns.remove(slot.queue());
        }
    }

    @Override
    public void allowUntil(long deadline) {
        locked(() -> {
            boolean wasAllowed = isAllowed();
            allowedUntil = deadline;
            if (!wasAllowed) {
                slots.values().forEach(slot -> slot.room().signalAll());
            }
        });
    }

    private boolean isAllowed() {
        return allowedUntil - nanos.getAsLong() > 0;
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }

    private <T> T locked(Supplier<T> query) {
        lock.lock();
        try {
            return query.get();
        } finally {
            lock.unlock();
        }
    }
}
