package io.nifikinesis.fetch;

import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.Backoff;
import io.nifikinesis.aws.StreamCalls;
import io.nifikinesis.aws.StreamRef;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.kinesis.KinesisClient;

/** Keeps a view of the stream current, on its own thread, so that a hanging call delays no heartbeat. */
final class StreamWatch implements Runnable {

    /** Reshards and trouble ask for a look themselves; this only finds shards that have aged out. */
    private static final Duration PERIOD = Duration.ofMinutes(1);

    /** DescribeStreamSummary allows 20 calls a second for the whole account. */
    private static final Duration LEAST_PAUSE = Duration.ofMillis(500);

    private static final Backoff BACKOFF = new Backoff(LEAST_PAUSE, Duration.ofSeconds(15));

    private final KinesisClient kinesis;
    private final StreamRef stream;
    private final Alarms alarms;
    private final Runnable onView;
    private final Semaphore wanted = new Semaphore(0);
    private volatile CountDownLatch nextLook = new CountDownLatch(1);
    private String action = StreamCalls.DESCRIBE;
    private volatile @Nullable StreamView view;

    StreamWatch(KinesisClient kinesis, StreamRef stream, Alarms alarms, Runnable onView) {
        this.kinesis = kinesis;
        this.stream = stream;
        this.alarms = alarms;
        this.onView = onView;
    }

    boolean hasView() {
        return view != null;
    }

    StreamView view() {
        return Objects.requireNonNull(view);
    }

    void refreshSoon() {
        wanted.release();
    }

    /** Waits for a view that was fetched after this call. */
    StreamView refreshed() throws InterruptedException {
        CountDownLatch look = nextLook;
        refreshSoon();
        look.await();
        return view();
    }

    @Override
    public void run() {
        try {
            while (true) {
                // In this order, a request is either answered by this look or leaves its permit for the next.
                wanted.drainPermits();
                CountDownLatch look = nextLook;
                nextLook = new CountDownLatch(1);
                view = fetch();
                look.countDown();
                onView.run();
                Thread.sleep(LEAST_PAUSE);
                boolean unused = wanted.tryAcquire(PERIOD.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            // The processor is stopping.
        }
    }

    private StreamView fetch() throws InterruptedException {
        for (int failures = 1; ; failures++) {
            try {
                return StreamView.fetch(kinesis, stream, called -> action = called);
            } catch (RuntimeException e) {
                alarms.callFailed("stream " + stream, action, AwsFailure.of(e), failures);
                Thread.sleep(BACKOFF.after(failures));
            }
        }
    }
}
