package io.nifikinesis.fetch;

import java.time.Duration;

/** When to poll a shard next. All its pollers together get 5 calls and 2 MiB a second. Times are monotonic. */
final class PollPace {

    private static final long BEHIND = Duration.ofMillis(200).toNanos();

    /** Leaves room for a second reader, and keeps the median wait of a message under a quarter of a second. */
    private static final long TRICKLING = Duration.ofMillis(420).toNanos();

    private static final long IDLE = Duration.ofSeconds(1).toNanos();
    private static final long IDLE_AFTER = Duration.ofSeconds(15).toNanos();
    private static final long THROTTLE_MEMORY = Duration.ofMinutes(1).toNanos();
    private static final double NANOS_PER_BYTE = 1e9 / (2 * 1024 * 1024);

    private long dueAt;
    private long paidOffAt;
    private long trickleUntil;
    private long meteredUntil;

    PollPace(long now) {
        dueAt = now;
        paidOffAt = now;
        trickleUntil = now;
        meteredUntil = now;
    }

    /** Kinesis charges for a reply when it makes it. Counted from the call, the next would be early and be refused. */
    void replied(long calledAt, long answeredAt, long bytes, boolean hadRecords, boolean behind) {
        paidOffAt = answeredAt + (long) (bytes * NANOS_PER_BYTE);
        if (hadRecords) {
            trickleUntil = calledAt + IDLE_AFTER;
        }
        if (behind) {
            dueAt = calledAt + BEHIND;
        } else {
            dueAt = calledAt + (trickleUntil - calledAt > 0 ? TRICKLING : IDLE);
        }
    }

    void throttled(long now) {
        meteredUntil = now + THROTTLE_MEMORY;
    }

    /** Negative once the time has come. */
    Duration untilNextCall(long now) {
        return Duration.ofNanos(meteredUntil - now > 0 ? Math.max(dueAt - now, paidOffAt - now) : dueAt - now);
    }
}
