package io.nifikinesis.publish;

import java.util.concurrent.TimeUnit;

/**
 * How fast one shard is fed. Balances are in seconds of the shard's quota.
 *
 * <p>Until the shard first throttles, only the amount in flight is limited: each answer pays back its entry, and a
 * little more. From then on time pays, at the published quota, or at the share of it that other writers leave.
 */
final class ShardPace {

    private static final double RECORDS_A_SECOND = 1000;
    private static final double BYTES_A_SECOND = 1024 * 1024;
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    private static final double BURST = 0.25;
    private static final double GROWTH = 1.1;
    /** Resting a little longer than the debt needs makes calls of many entries, not one. */
    private static final long GATHER = SECOND / 20;

    private static final int MIN_SAMPLE = 20;
    private static final double TOLERATED_REJECTS = 0.02;
    private static final double SHARE_STEP = 0.02;
    private static final double MIN_SHARE = 0.02;
    private static final long HOLD_AFTER_FUTILE_CUT = 10 * SECOND;

    private double records = BURST;
    private double bytes = BURST;
    private boolean enforced;
    private long refilledAt;
    private long resumeAt;

    private double share = 1;
    private long sampleFrom;
    private int sampled;
    private int sampledThrottled;
    private double shareBeforeCuts;
    private double acceptedBeforeCuts;

    boolean isEnforced() {
        return enforced;
    }

    /** Whether one more entry, of any size, may go now. */
    boolean admits(long now) {
        if (!enforced) {
            return records > 0 && bytes > 0;
        }
        if (now < resumeAt) {
            return false;
        }
        double earned = share * (double) (now - refilledAt) / SECOND;
        refilledAt = now;
        records = Math.min(BURST, records + earned);
        bytes = Math.min(BURST, bytes + earned);
        double balance = Math.min(records, bytes);
        if (balance <= 0) {
            resumeAt = now + GATHER + (long) (-balance / share * SECOND);
        }
        return balance > 0;
    }

    void sent(int size) {
        records -= 1 / RECORDS_A_SECOND;
        bytes -= size / BYTES_A_SECOND;
    }

    void answered(int size, boolean throttled, long sentAt, long now) {
        if (enforced) {
            if (sentAt >= sampleFrom) {
                sample(throttled, now);
            }
        } else if (throttled) {
            enforced = true;
            records = 0;
            bytes = 0;
            refilledAt = now;
            sampleFrom = now;
        } else {
            records = Math.min(1, records + GROWTH / RECORDS_A_SECOND);
            bytes = Math.min(1, bytes + GROWTH * size / BYTES_A_SECOND);
        }
    }

    private void sample(boolean throttled, long now) {
        sampled++;
        sampledThrottled += throttled ? 1 : 0;
        if (sampled < MIN_SAMPLE || now - sampleFrom < SECOND) {
            return;
        }
        double accepted = 1 - (double) sampledThrottled / sampled;
        sampled = 0;
        sampledThrottled = 0;
        sampleFrom = now;
        if (accepted >= 1 - TOLERATED_REJECTS) {
            share = Math.min(1, share + SHARE_STEP);
            shareBeforeCuts = 0;
            return;
        }
        if (share <= shareBeforeCuts / 2 && accepted <= acceptedBeforeCuts * 1.25) {
            // Halving the rate did not help, so the rejections are not of our making: yielding would only starve us.
            share = shareBeforeCuts;
            shareBeforeCuts = 0;
            sampleFrom = now + HOLD_AFTER_FUTILE_CUT;
            return;
        }
        if (shareBeforeCuts == 0 || share <= shareBeforeCuts / 2) {
            shareBeforeCuts = share;
            acceptedBeforeCuts = accepted;
        }
        share = Math.max(MIN_SHARE, share * Math.max(0.5, accepted));
    }
}
