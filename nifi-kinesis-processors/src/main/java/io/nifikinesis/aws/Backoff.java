package io.nifikinesis.aws;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Waits that double up to a cap, each drawn from the upper half of its range so that callers drift apart. */
public record Backoff(Duration first, Duration cap) {

    /** The wait after this many failures in a row, counting from 1. */
    public Duration after(int failures) {
        double ceiling = Math.min((double) cap.toNanos(), Math.scalb((double) first.toNanos(), failures - 1));
        return Duration.ofNanos((long) (ceiling * ThreadLocalRandom.current().nextDouble(0.5, 1)));
    }
}
