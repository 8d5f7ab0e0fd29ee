package io.nifikinesis.fetch;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.UncheckedExecutionException;
import com.google.common.util.concurrent.Uninterruptibles;
import io.nifikinesis.aws.AwsClients;
import io.nifikinesis.shards.LeaseProtocol;
import io.nifikinesis.shards.Ledger;
import io.nifikinesis.shards.NodeId;
import io.nifikinesis.shards.StateStore;
import io.nifikinesis.shards.UnusableStateException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.apache.nifi.logging.ComponentLog;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.kinesis.KinesisClient;

/** One node's reading of a stream, from start to stop: wires the parts, and owns their threads. */
public final class StreamReader implements AutoCloseable {

    /** Worth waiting for, since without the last write the next start repeats messages. */
    private static final Duration LAST_WRITE = Duration.ofSeconds(10);

    private static final Duration THREAD_EXIT = Duration.ofMillis(500);

    private final ReadSettings settings;
    private final long startedNanos = System.nanoTime();
    private final ExecutorService calls = Executors.newThreadPerTaskExecutor(
            Thread.ofVirtual().name("kinesis-read-", 0).factory());
    private final AwsClients clients;
    private final StreamWatch watch;
    private final ShardSources sources;
    private final Backlog backlog;
    private final ShardReader.Shared shared;
    private final Coordinator coordinator;
    private final Thread coordinatorThread;

    public StreamReader(ReadSettings settings, Supplier<Standing> standing, ComponentLog log) {
        this.settings = settings;
        Semaphore wakeUps = new Semaphore(0);
        Alarms alarms = new Alarms(log);
        Budget budget = new Budget(settings.bufferBytes());
        clients = new AwsClients(settings.aws());
        KinesisClient kinesis = clients.kinesis(PolledReply.INTERCEPTOR);
        watch = new StreamWatch(kinesis, settings.stream(), alarms, wakeUps::release);
        sources = new ShardSources(settings, clients, kinesis);
        backlog = new Backlog(settings.batch(), budget, this::startReader, wakeUps::release, System::nanoTime);
        shared = new ShardReader.Shared(backlog, budget, watch, alarms, settings.endMillis());
        coordinator = new Coordinator(backlog, watch, sources, new Reports(settings, alarms), standing, wakeUps);
        calls.execute(watch);
        coordinatorThread = Thread.ofPlatform()
                .name("kinesis-leases-" + settings.stream().name())
                .daemon()
                .start(coordinator);
    }

    /** Lets reading begin. Later calls do nothing. */
    public synchronized void useState(Supplier<StateStore> store) {
        if (!coordinator.hasLeases()) {
            coordinator.use(
                    new LeaseProtocol(NodeId.next(), store.get(), backlog, this::firstLedger, System::nanoTime));
        }
    }

    /** Null if no batch became ready in time. */
    public @Nullable Batch take(Duration wait) throws InterruptedException {
        return backlog.take(wait);
    }

    /** Known once there has been a batch. */
    public String streamArn() {
        return watch.view().identity().arn();
    }

    public String streamName() {
        return settings.stream().name();
    }

    private Future<?> startReader(ShardQueue queue) {
        try {
            return calls.submit(new ShardReader(shared, queue, sources.open(queue.shardId(), watch.view())));
        } catch (RejectedExecutionException stopping) {
            return Futures.immediateCancelledFuture();
        }
    }

    /** An import calls AWS, so it runs where a stop can interrupt it. */
    private Ledger firstLedger() {
        try {
            return Objects.requireNonNull(Futures.getUnchecked(
                    calls.submit(() -> FirstLedger.of(settings.start(), watch.view(), startedNanos, settings.aws()))));
        } catch (UncheckedExecutionException e) {
            Throwables.throwIfInstanceOf(Throwables.getCausalChain(e).get(1), UnusableStateException.class);
            throw e;
        } catch (RejectedExecutionException e) {
            throw new UnusableStateException("The processor is stopping", e);
        }
    }

    /** Stops fetching, and begins to give the shards back. Batches that are out can still be settled. */
    public void stop() {
        coordinator.stop();
        calls.shutdownNow();
    }

    @Override
    public void close() {
        stop();
        coordinator.stopNow();
        Uninterruptibles.joinUninterruptibly(coordinatorThread, LAST_WRITE);
        boolean unused = Uninterruptibles.awaitTerminationUninterruptibly(calls, THREAD_EXIT);
        clients.close();
    }
}
