package io.nifikinesis.fetch;

import io.nifikinesis.shards.LeaseProtocol;
import io.nifikinesis.shards.UnusableStateException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the lease rounds. It has a thread of its own, because NiFi does not trigger a processor under back pressure. That
 * thread makes no call to AWS and is never interrupted, since an interrupt could close the files of NiFi's state.
 */
final class Coordinator implements Runnable {

    /** Gathers the news of many shards into one write. */
    private static final Duration LEAST_PAUSE = Duration.ofMillis(50);

    private final Backlog backlog;
    private final StreamWatch watch;
    private final ShardSources sources;
    private final Reports reports;
    private final Supplier<Standing> standing;
    private final Semaphore wakeUps;
    private final long startedNanos = System.nanoTime();
    private volatile @Nullable LeaseProtocol leases;
    private volatile boolean stopping;
    private volatile boolean lastChance;
    private boolean joined;

    Coordinator(
            Backlog backlog,
            StreamWatch watch,
            ShardSources sources,
            Reports reports,
            Supplier<Standing> standing,
            Semaphore wakeUps) {
        this.backlog = backlog;
        this.watch = watch;
        this.sources = sources;
        this.reports = reports;
        this.standing = standing;
        this.wakeUps = wakeUps;
    }

    boolean hasLeases() {
        return leases != null;
    }

    void use(LeaseProtocol leases) {
        this.leases = leases;
        wakeUps.release();
    }

    /** Gives each shard back as soon as its batch is settled, and then ends. */
    void stop() {
        stopping = true;
        wakeUps.release();
    }

    /** Ends after one more round, even if a batch is still out. */
    void stopNow() {
        lastChance = true;
        stop();
    }

    @Override
    public void run() {
        try {
            while (true) {
                boolean last = lastChance;
                wakeUps.drainPermits();
                boolean lostRace = !step();
                if (stopping && (!joined || (last && !lostRace))) {
                    return;
                }
                Thread.sleep(LEAST_PAUSE
                        .multipliedBy(ThreadLocalRandom.current().nextInt(10, 20))
                        .dividedBy(20));
                if (!lostRace) {
                    boolean unused = wakeUps.tryAcquire(LeaseProtocol.ROUND.toMillis(), TimeUnit.MILLISECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** False if another node wrote first. */
    private boolean step() {
        Standing now = standing.get();
        boolean leaving = stopping || now == Standing.STANDBY;
        LeaseProtocol protocol = leases;
        if (leaving && !joined) {
            return true;
        }
        if (now == Standing.CUT_OFF) {
            backlog.allowUntil(System.nanoTime());
            reports.cutOff();
        } else if (protocol == null) {
            reports.notTriggeredFor(Duration.ofNanos(System.nanoTime() - startedNanos));
        } else if (watch.hasView()) {
            return round(protocol, watch.view(), leaving);
        }
        return true;
    }

    private boolean round(LeaseProtocol protocol, StreamView view, boolean leaving) {
        try {
            Optional<LeaseProtocol.Round> round = protocol.round(
                    new LeaseProtocol.Input(view.identity(), view.lineage(), leaving, sources.registeredConsumers()));
            if (round.isEmpty()) {
                return false;
            }
            joined = !leaving || !backlog.held().isEmpty();
            if (round.get().listingIsOld()) {
                watch.refreshSoon();
            }
            reports.round(round.get());
            reports.lags(view.identity().arn(), backlog.lags(view.nowMillis()));
        } catch (UnusableStateException e) {
            // A first round that a stop has cut short is no news.
            if (joined || !stopping) {
                reports.unusable(e);
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            reports.stateFailed(e);
        }
        return true;
    }
}
