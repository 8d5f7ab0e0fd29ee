package io.nifikinesis.snowpipe;

import io.nifikinesis.snowpipe.SnowpipeException.Kind;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** How long to wait for one reply. Every wait ends at once when {@code stop} completes. */
public record Patience(Duration timeout, CompletableFuture<Void> stop) {

    private static final Duration GRACE = Duration.ofSeconds(15);

    public static Patience of(Duration timeout) {
        return new Patience(timeout, new CompletableFuture<>());
    }

    /** For rows that are on their way: unless their commit is seen, the next start sends them again. */
    Patience withGrace() {
        return new Patience(
                timeout,
                stop.thenRunAsync(() -> {}, CompletableFuture.delayedExecutor(GRACE.toSeconds(), TimeUnit.SECONDS)));
    }

    void sleep(Duration time) throws SnowpipeException {
        awaitDone(stop, time);
    }

    /** Returns when the work is done or the time is up. */
    void awaitDone(CompletableFuture<?> work, Duration time) throws SnowpipeException {
        try {
            CompletableFuture.anyOf(work, stop).get(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException e) {
            // The caller finds either in the state of its work.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        checkNotStopped();
    }

    void checkNotStopped() throws SnowpipeException {
        if (stop.isDone() || Thread.currentThread().isInterrupted()) {
            throw new SnowpipeException(Kind.STOPPED, "STOPPED", "The processor was stopped.");
        }
    }
}
