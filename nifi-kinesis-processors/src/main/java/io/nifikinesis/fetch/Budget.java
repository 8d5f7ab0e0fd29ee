package io.nifikinesis.fetch;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that all shards together may hold. Claims are served oldest first, so no shard starves. A reply has no size
 * limit that we can set, so one reply at a time may overdraw: otherwise half-read replies could block each other.
 */
final class Budget {

    private static final int STEP = 64 * 1024;

    private final long limit;
    private final ReentrantLock lock = new ReentrantLock();
    private final PriorityQueue<Claim> waiting = new PriorityQueue<>(Comparator.comparingLong(claim -> claim.ticket));
    private long used;
    private long tickets;
    private @Nullable Claim overdrawn;
    private volatile boolean contended;

    Budget(long limit) {
        this.limit = limit;
    }

    /** Whether a reader is waiting for room. */
    boolean isContended() {
        return contended;
    }

    Claim claim() {
        return new Claim();
    }

    private void wakeFirst() {
        Claim first = waiting.peek();
        contended = first != null;
        if (first != null) {
            first.turn.signal();
        }
    }

    /** The room for one reply, from its request until its last record is committed. */
    final class Claim {
        private final Condition turn = lock.newCondition();
        private long ticket;
        private long held;
        private long spent;

        /** Waits for the room that a reply is likely to need, so that few replies stall half-read. */
        void expect(long bytes) throws InterruptedException {
            // A call that hangs must not sit on the room of all the others.
            raiseTo(Math.min(bytes, limit / 4), false);
        }

        /** Waits for room for bytes that are arriving. */
        void spend(long bytes) throws InterruptedException {
            spent += bytes;
            if (spent > held) {
                raiseTo(spent + STEP, true);
            }
        }

        private void raiseTo(long bytes, boolean mayOverdraw) throws InterruptedException {
            lock.lock();
            try {
                if (ticket == 0) {
                    ticket = ++tickets;
                }
                waiting.add(this);
                while (!equals(overdrawn) && !(equals(waiting.peek()) && used + bytes - held <= limit)) {
                    if (mayOverdraw && equals(waiting.peek()) && overdrawn == null && used <= limit) {
                        overdrawn = this;
                    } else {
                        contended = true;
                        turn.await();
                    }
                }
                used += bytes - held;
                held = bytes;
            } finally {
                waiting.remove(this);
                wakeFirst();
                lock.unlock();
            }
        }

        /** The reply is complete, and this is what stays in memory. */
        void settle(long bytes) {
            lock.lock();
            try {
                used += bytes - held;
                held = bytes;
                if (equals(overdrawn)) {
                    overdrawn = null;
                }
                wakeFirst();
            } finally {
                lock.unlock();
            }
        }

        /** Gives all back. The claim can then be used for another reply. */
        void release() {
            settle(0);
            spent = 0;
            ticket = 0;
        }
    }
}
