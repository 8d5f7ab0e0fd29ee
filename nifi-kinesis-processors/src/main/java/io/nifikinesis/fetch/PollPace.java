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

    private long calledAt;
    private long interval;
    private long bytes;
    private long trickleUntil;
    private long meteredUntil;

    PollPace(long now) {
        calledAt = now;
        trickleUntil = now;
        meteredUntil = now;
    }

    void replied(long calledAt, long bytes, boolean hadRecords, boolean behind) {
        this.calledAt = calledAt;
        this.bytes = bytes;
        if (hadRecords) {
            trickleUntil = calledAt + IDLE_AFTER;
        }
        if (behind) {
            interval = BEHIND;
        } else {
            interval = trickleUntil - calledAt > 0 ? TRICKLING : IDLE;
        }
    }

    void throttled(long now) {
        meteredUntil = now + THROTTLE_MEMORY;
    }

    /** Negative once the time has come. */
    Duration untilNextCall(long now) {
        long paidOff = meteredUntil - now > 0 ? (long) (bytes * NANOS_PER_BYTE) : 0;
        return Duration.ofNanos(calledAt + Math.max(interval, paidOff) - now);
    }
}
