package io.nifikinesis.processors.put;

import io.nifikinesis.publish.OutgoingMessage;
import io.nifikinesis.publish.PublishSettings;
import io.nifikinesis.publish.Publisher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.ProcessSessionFactory;
import org.apache.nifi.processor.exception.ProcessException;

/**
 * One trigger. It takes FlowFiles while earlier ones are still in flight, and returns only when it holds none.
 *
 * <p>Held FlowFiles stay in one session that changes nothing. As they end, they move to a session of their own that
 * commits at once, so a slow message delays no other, and FlowFiles leave in the order in which they ended. What is left
 * at a stop is rolled back, and so keeps its place in the queue.
 */
final class Trigger {

    private static final long LENGTH = TimeUnit.SECONDS.toNanos(2);
    /** A trigger that cannot end this quickly goes on, or one slow shard would leave the others idle. */
    private static final long QUICK_END = TimeUnit.MILLISECONDS.toNanos(250);

    private static final long MAX_LENGTH = TimeUnit.MINUTES.toNanos(5);

    private static final int MIN_HELD = 8_000;
    private static final int COMMIT_SIZE = 500;
    private static final Duration PAUSE = Duration.ofMillis(10);

    /** What the triggers of one processor share. The lock keeps the queue's order when there are several tasks. */
    record Shared(Publisher publisher, Intake intake, Lock intakeLock, Function<ProcessSession, Router> routers) {}

    private final Shared shared;
    private final Publisher publisher;
    private final ProcessSessionFactory sessions;
    private final ProcessSession holding;
    private final BooleanSupplier hasOutputRoom;
    private final int maxHeld;
    private final Queue<HeldFlowFile> ended = new ConcurrentLinkedQueue<>();
    private final List<HeldFlowFile> toRoute = new ArrayList<>();
    private int inFlight;
    private boolean someUnfinished;
    private long progress;
    private long routedAt = System.nanoTime();

    Trigger(Shared shared, ProcessSessionFactory sessions, BooleanSupplier hasOutputRoom) {
        this.shared = shared;
        this.publisher = shared.publisher();
        this.sessions = sessions;
        this.holding = sessions.createSession();
        this.hasOutputRoom = hasOutputRoom;
        PublishSettings settings = publisher.settings();
        this.maxHeld = Math.max(MIN_HELD, settings.maxCallsInFlight() * settings.maxCallEntries());
    }

    void run(boolean oneBatch) throws InterruptedException {
        try {
            long startedAt = System.nanoTime();
            boolean took = take(true);
            while (inFlight > 0) {
                if (!took) {
                    awaitProgress();
                }
                routeEnded();
                long age = System.nanoTime() - startedAt;
                boolean ending =
                        (oneBatch && age < LENGTH) || age >= MAX_LENGTH || age % (LENGTH + QUICK_END) >= LENGTH;
                took = !ending && take(false);
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            holding.rollback();
            throw e;
        }
        if (someUnfinished) {
            holding.rollback();
        } else {
            holding.commitAsync();
        }
    }

    /** The first try waits a little, since NiFi triggers again at once while anything is queued. */
    private boolean take(boolean first) throws InterruptedException {
        boolean took = false;
        if (inFlight < maxHeld
                && !publisher.isStopped()
                && publisher.hasRoom()
                && (first || hasOutputRoom.getAsBoolean())
                && shared.intakeLock().tryLock()) {
            try {
                took = shared.intake().take(holding, this);
            } finally {
                shared.intakeLock().unlock();
            }
        }
        if (first && !took) {
            Thread.sleep(PAUSE);
        }
        return took;
    }

    /** The FlowFile's shipment gets no more messages. */
    void hold(HeldFlowFile held) {
        inFlight++;
        held.shipment().seal(() -> ended.add(held));
    }

    /** Submits, and waits until there is room for more. False if the processor is stopping. */
    boolean submit(List<OutgoingMessage> messages) {
        publisher.submit(messages);
        routeEnded();
        while (!publisher.hasRoom() && !publisher.isStopped()) {
            awaitProgress();
            routeEnded();
        }
        return !publisher.isStopped();
    }

    private void awaitProgress() {
        try {
            if (ended.isEmpty()) {
                progress = publisher.awaitProgress(progress, PAUSE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ProcessException("Interrupted while messages were in flight. They stay queued.", e);
        }
    }

    private void routeEnded() {
        for (HeldFlowFile held = ended.poll(); held != null; held = ended.poll()) {
            inFlight--;
            if (held.isUnfinished()) {
                held.putBack();
                someUnfinished = true;
            } else {
                toRoute.add(held);
            }
        }
        long now = System.nanoTime();
        if (!toRoute.isEmpty()
                && (inFlight == 0 || toRoute.size() >= COMMIT_SIZE || now - routedAt >= PAUSE.toNanos())) {
            route();
            routedAt = now;
        }
    }

    private void route() {
        ProcessSession session = sessions.createSession();
        try {
            holding.migrate(
                    session, toRoute.stream().map(HeldFlowFile::flowFile).toList());
            Router router = shared.routers().apply(session);
            toRoute.forEach(held -> held.route(router));
            toRoute.clear();
            router.report();
            session.commitAsync();
        } catch (RuntimeException | Error e) {
            session.rollback();
            throw e;
        }
    }
}
