package io.nifikinesis.testkit;

import java.time.Duration;

/** A rate a second, with one second's worth of burst. No method blocks. */
final class Quota {
    private static final double NANOS_PER_SECOND = 1e9;

    private final double perSecond;
    private double balance;
    private long refilledAt = System.nanoTime();

    Quota(double perSecond) {
        this.perSecond = perSecond;
        this.balance = perSecond;
    }

    /** An amount above the whole burst is allowed when the burst is unspent, and leaves a debt. */
    synchronized boolean allows(long amount) {
        refill();
        return balance >= Math.min((double) amount, perSecond);
    }

    synchronized boolean tryTake(long amount) {
        boolean allowed = allows(amount);
        if (allowed) {
            balance -= (double) amount;
        }
        return allowed;
    }

    /** Takes one item of this quota and its size from the other, or nothing from either. */
    synchronized boolean tryTakeWith(Quota bytes, long size) {
        return allows(1) && bytes.tryTake(size) && tryTake(1);
    }

    /** Charges for what was already served. The burst does not soften a larger reply: 10 MiB at 2 MiB/s cost 5 s. */
    synchronized void charge(long amount) {
        refill();
        balance = ((double) amount > perSecond ? Math.min(balance, 0) : balance) - (double) amount;
    }

    synchronized Duration debt() {
        refill();
        return Duration.ofNanos((long) (Math.max(0, -balance) / perSecond * NANOS_PER_SECOND));
    }

    private void refill() {
        long now = System.nanoTime();
        balance = Math.min(perSecond, balance + (double) (now - refilledAt) / NANOS_PER_SECOND * perSecond);
        refilledAt = now;
    }
}
