package io.nifikinesis.testkit;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What a test has switched on, and what the services have counted. Shared by all parts of one server. */
final class Conditions {
    volatile boolean quotas;
    volatile Duration latency = Duration.ZERO;
    volatile Duration clockOffset = Duration.ZERO;
    final List<Fault> faults = new CopyOnWriteArrayList<>();
    final LongAdder acceptedEntries = new LongAdder();
    final LongAdder rejectedEntries = new LongAdder();

    private final Map<String, Quota> callRates = new ConcurrentHashMap<>();

    /** The services' clock, in epoch milliseconds. */
    long now() {
        return System.currentTimeMillis() + clockOffset.toMillis();
    }

    /** Counts a call against the rate of its operation in a scope: an account, a stream or a shard. */
    void limitRate(Operation operation, String scope, int perSecond, AwsError error) {
        if (quotas
                && !callRates
                        .computeIfAbsent(operation + scope, key -> new Quota(perSecond))
                        .tryTake(1)) {
            throw error.with("Rate exceeded for " + scope + ".");
        }
    }

    /** The first fault of this kind that strikes the call. */
    @Nullable
    Fault strike(Fault.Kind kind, Call call) {
        for (Fault fault : faults) {
            if (fault.strikes(kind, call)) {
                return fault;
            }
        }
        return null;
    }

    /** The error with which a fault rejects this entry, if one does. */
    @Nullable
    AwsError rejection(Call call, String shardId, PutEntry entry) {
        for (Fault fault : faults) {
            if (fault.rejects(call, shardId, entry)) {
                return fault.error(call);
            }
        }
        return null;
    }
}
