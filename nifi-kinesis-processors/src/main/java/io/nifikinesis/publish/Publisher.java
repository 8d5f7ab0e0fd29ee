package io.nifikinesis.publish;

import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.StreamRef;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Sends messages in the background and records each one's outcome in its shipment. Every submitted message gets one.
 *
 * <p>One lock guards all decisions. Each call runs outside it, on a virtual thread of its own.
 */
public final class Publisher implements AutoCloseable {

    /** Callers stop submitting while the messages held weigh this much. */
    static final long WINDOW_BYTES = 20L * 1024 * 1024;

    private static final long TICK = TimeUnit.MILLISECONDS.toNanos(5);
    /** How long a stop waits for replies, each of which spares duplicates. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final long FORGET_AFTER = TimeUnit.MINUTES.toNanos(10);

    private final Service service;
    private final PublishSettings settings;
    private final Consumer<String> warnings;
    private final long startedAt = System.nanoTime();
    private final ExecutorService threads = Executors.newThreadPerTaskExecutor(
            Thread.ofVirtual().name("nifi-kinesis-publish").factory());

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition workChanged = lock.newCondition();
    private final Condition progressed = lock.newCondition();
    /** The one served longest ago comes first. */
    private final SequencedMap<StreamRef, Destination> destinations = new LinkedHashMap<>();

    private final Set<Call> inFlight = new HashSet<>();
    private long heldBytes;
    private long endedMessages;
    private volatile boolean stopped;

    private Publisher(Service service, PublishSettings settings, Consumer<String> warnings) {
        this.service = service;
        this.settings = settings;
        this.warnings = warnings;
    }

    public static Publisher start(Service service, PublishSettings settings, Consumer<String> warnings) {
        Publisher publisher = new Publisher(service, settings, warnings);
        publisher.threads.execute(publisher::dispatch);
        return publisher;
    }

    public PublishSettings settings() {
        return settings;
    }

    /** Never blocks. Messages with one stream and key are ordered as they are submitted. */
    public void submit(List<OutgoingMessage> messages) {
        change(() -> {
            long now = now();
            for (OutgoingMessage message : messages) {
                heldBytes += message.weight();
                if (stopped) {
                    end(message, new PutOutcome.Withdrawn());
                } else {
                    destinations
                            .computeIfAbsent(message.shipment().stream(), this::newDestination)
                            .submit(message, now);
                }
            }
        });
    }

    private Destination newDestination(StreamRef stream) {
        return new Destination(stream, service, settings, this::end, warnings);
    }

    private void end(OutgoingMessage message, PutOutcome outcome) {
        message.shipment().settle(message.index(), outcome);
        heldBytes -= message.weight();
        endedMessages++;
    }

    public boolean hasRoom() {
        lock.lock();
        try {
            return heldBytes < WINDOW_BYTES;
        } finally {
            lock.unlock();
        }
    }

    public Crowding crowding(StreamRef stream) {
        lock.lock();
        try {
            Destination destination = destinations.get(stream);
            return destination == null ? Crowding.NONE : destination.crowding();
        } finally {
            lock.unlock();
        }
    }

    /** Waits until more messages than this have ended, or the time is up. Returns how many have. */
    public long awaitProgress(long endedBefore, Duration timeout) throws InterruptedException {
        lock.lock();
        try {
            for (long left = timeout.toNanos(); endedMessages == endedBefore && left > 0; ) {
                left = progressed.awaitNanos(left);
            }
            return endedMessages;
        } finally {
            lock.unlock();
        }
    }

    private void dispatch() {
        lock.lock();
        try {
            while (!stopped) {
                startWhatIsDue();
                workChanged.awaitNanos(heldBytes == 0 ? FORGET_AFTER : TICK);
            }
            destinations.values().forEach(Destination::withdrawWaiting);
            for (long left = GRACE.toNanos(); !inFlight.isEmpty() && left > 0; ) {
                left = workChanged.awaitNanos(left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stopped = true;
            inFlight.forEach(call -> call.destination.withdraw(call.entries));
            inFlight.clear();
            destinations.values().forEach(Destination::withdrawWaiting);
            progressed.signalAll();
            threads.shutdownNow();
            lock.unlock();
        }
    }

    private void startWhatIsDue() {
        long now = now();
        destinations.values().removeIf(idle -> idle.isIdle() && now - idle.lastSubmittedAt() >= FORGET_AFTER);
        List<Destination> busy = new ArrayList<>();
        for (Destination destination : destinations.values()) {
            if (!destination.isIdle()) {
                busy.add(destination);
                if (destination.factsCache.startIfDue(now)) {
                    threads.execute(() -> describe(destination));
                }
            }
        }
        for (int i = 0; i < busy.size() && inFlight.size() < settings.maxCallsInFlight(); i++) {
            Destination destination = busy.get(i);
            Call call = destination.nextCall(now);
            if (call != null) {
                inFlight.add(call);
                threads.execute(() -> send(call));
                destinations.putLast(destination.stream, destination);
                busy.add(destination);
            }
        }
    }

    private void describe(Destination destination) {
        StreamFacts facts = service.describe(destination.stream);
        change(() -> destination.learn(facts, now()));
    }

    private void send(Call call) {
        // Stands if an Error ends this thread, so that no message is left without an outcome.
        List<Answer> answers = Collections.nCopies(
                call.entries.size(),
                new Answer.Rejected(new AwsFailure(AwsFailure.Kind.TRANSIENT, "CallAborted", "The call did not end")));
        try {
            answers = Attempt.make(
                    service,
                    call.destination.stream,
                    call.entries.stream()
                            .map(entry -> new Service.WireRecord(
                                    entry.chain.key, settings.packing().pack(entry.chain.key, entry.messages)))
                            .toList());
        } finally {
            List<Answer> outcome = answers;
            change(() -> {
                if (inFlight.remove(call)) {
                    call.destination.answered(call, outcome, now());
                }
            });
        }
    }

    private void change(Runnable change) {
        lock.lock();
        try {
            change.run();
            workChanged.signal();
            progressed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private long now() {
        return System.nanoTime() - startedAt;
    }

    public boolean isStopped() {
        return stopped;
    }

    /** Returns at once. No call starts after it, and within two seconds all that is unanswered is withdrawn. */
    public void stop() {
        change(() -> stopped = true);
    }

    /** Stops, and waits for the calls to end. */
    @Override
    public void close() {
        stop();
        try {
            threads.awaitTermination(GRACE.toSeconds() + 1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
