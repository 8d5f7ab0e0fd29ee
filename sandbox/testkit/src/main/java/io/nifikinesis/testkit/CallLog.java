package io.nifikinesis.testkit;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Counts the calls that arrive, refused ones included. */
final class CallLog {
    private record Key(Operation operation, String shardId) {}

    final List<Consumer<Call>> listeners = new CopyOnWriteArrayList<>();
    final AtomicInteger inFlight = new AtomicInteger();
    final AtomicInteger mostInFlight = new AtomicInteger();
    final Map<AwsError, LongAdder> errors = new ConcurrentHashMap<>();

    private final Map<Key, LongAdder> counts = new ConcurrentHashMap<>();

    void started(Call call) {
        counts.computeIfAbsent(new Key(call.operation(), call.shardId()), key -> new LongAdder())
                .increment();
        mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
        listeners.forEach(listener -> listener.accept(call));
    }

    void ended() {
        inFlight.decrementAndGet();
    }

    void refused(AwsError error) {
        errors.computeIfAbsent(error, key -> new LongAdder()).increment();
    }

    long count(Predicate<Operation> operations, Predicate<String> shardIds) {
        return counts.entrySet().stream()
                .filter(entry -> operations.test(entry.getKey().operation) && shardIds.test(entry.getKey().shardId))
                .mapToLong(entry -> entry.getValue().sum())
                .sum();
    }

    void reset() {
        counts.clear();
        errors.clear();
        mostInFlight.set(0);
    }
}
