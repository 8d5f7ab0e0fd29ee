package io.nifikinesis.publish;

import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.Backoff;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.publish.PutOutcome.Failed;
import io.nifikinesis.publish.PutOutcome.Invalid;
import io.nifikinesis.publish.PutOutcome.Stored;
import io.nifikinesis.publish.PutOutcome.Unsent;
import io.nifikinesis.publish.PutOutcome.Withdrawn;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides what goes to one stream next, and what each answer means. It has no clock, lock or client of its own. */
final class Destination {

    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(50), Duration.ofSeconds(1));
    private static final int FEW_KEYS = 100;
    private static final int LONG_CHAIN = 25;
    /** How many messages are worth holding for a key whose messages go one at a time. */
    private static final int KEY_BACKLOG = 200;

    private static final long LONG_WAIT = TimeUnit.SECONDS.toNanos(2);
    private static final PutOutcome WITHDRAWN = new Withdrawn();

    final StreamRef stream;
    final FactsCache factsCache = new FactsCache();

    private final Service service;
    private final PublishSettings settings;
    private final BiConsumer<OutgoingMessage, PutOutcome> ended;
    private final Advice advice;
    private final Entrance entrance;
    private final LaneMap laneMap = new LaneMap();
    /** A key is here while its messages wait or, if they are ordered, while an entry of theirs is open. */
    private final Map<String, Chain> chains = new HashMap<>();
    /** The lanes that may have work, the one served longest ago first. */
    private final SequencedSet<Lane> lanes = new LinkedHashSet<>();

    private Packing packing = Packing.NONE;
    private int packBytes;
    /** Keyless messages gather here while it has room for more in its record. */
    private @Nullable Chain keyless;

    private int keylessBytes;
    private int unsettled;

    private long lastSubmittedAt;
    private long lastRejectedAt = -LONG_WAIT;

    Destination(
            StreamRef stream,
            Service service,
            PublishSettings settings,
            BiConsumer<OutgoingMessage, PutOutcome> ended,
            Consumer<String> warnings) {
        this.stream = stream;
        this.service = service;
        this.settings = settings;
        this.ended = ended;
        this.advice = new Advice(stream, warnings);
        this.entrance = new Entrance(settings, factsCache, this::admit);
    }

    boolean isIdle() {
        return unsettled == 0;
    }

    long lastSubmittedAt() {
        return lastSubmittedAt;
    }

    void submit(OutgoingMessage message, long now) {
        unsettled++;
        lastSubmittedAt = now;
        entrance.submit(message, now);
    }

    void learn(StreamFacts described, long now) {
        StreamFacts facts = factsCache.learn(described, now);
        int limit = Objects.requireNonNullElse(settings.maxRecordBytes(), facts.maxRecordBytes());
        laneMap.follow(facts.shards());
        leaveRetiredLanes();
        packing = facts.packable() ? settings.packing() : Packing.NONE;
        packBytes = Math.min(packing.maxBytes, Math.min(limit, facts.maxRecordBytes()));
        if (packing != settings.packing() && !facts.isProvisional()) {
            advice.notAggregated(facts, now);
        }
        entrance.learn(new Admission(service, facts, limit), now);
    }

    private void leaveRetiredLanes() {
        for (Lane lane : List.copyOf(lanes)) {
            if (lane.retired) {
                List<Chain> moving = List.copyOf(lane.ready);
                lane.ready.clear();
                moving.forEach(this::makeReady);
            }
        }
    }

    private void admit(OutgoingMessage message, @Nullable Unsent verdict, Admission limits, long now) {
        String key = message.key();
        Unsent unsent = verdict != null ? verdict : message.shipment().failureAhead(key);
        if (unsent != null) {
            end(message, unsent);
            return;
        }
        Chain chain = key == null ? null : chains.get(key);
        if (chain != null) {
            chain.add(message, now);
        } else if (key == null) {
            admitKeyless(message, limits, now);
        } else {
            chain = new Chain(key, settings.ordered(), laneMap.laneOf(key));
            chains.put(key, chain);
            chain.add(message, now);
            makeReady(chain);
        }
    }

    private void admitKeyless(OutgoingMessage message, Admission limits, long now) {
        int size = packing.memberSize(message);
        if (keyless == null
                || keyless.waiting.isEmpty()
                || keyless.waiting.size() >= packing.maxMessages
                || keylessBytes + size > packBytes) {
            keyless = laneMap.randomChain(
                    service.hasKeys() ? limits.maxRecordBytes() - message.data().length() : 0);
            keylessBytes = keyless.key.length() + packing.overhead(keyless.key);
            makeReady(keyless);
        }
        keylessBytes += size;
        keyless.add(message, now);
    }

    private void makeReady(Chain chain) {
        if (chain.lane().retired) {
            chain.moveTo(laneMap.laneOf(chain.key));
        }
        chain.lane().ready.add(chain);
        lanes.add(chain.lane());
    }

    /** Null if nothing may go now. */
    @Nullable
    Call nextCall(long now) {
        Call call = new Call(
                this, settings.maxCallEntries(), Math.min(settings.maxCallBytes(), service.maxCallBytes()), now);
        for (int turns = lanes.size(); turns > 0 && !call.isFull(); turns--) {
            Lane lane = lanes.removeFirst();
            lane.fill(call, this::cut, now);
            if (lane.hasWork()) {
                lanes.add(lane);
            }
        }
        return call.entries.isEmpty() ? null : call;
    }

    private Entry cut(Chain chain) {
        Entry entry = chain.cut(packing, packBytes);
        if (!chain.ordered && chain.waiting.isEmpty()) {
            chains.remove(chain.key, chain);
        }
        return entry;
    }

    void answered(Call call, List<Answer> answers, long now) {
        for (int i = 0; i < answers.size(); i++) {
            Entry entry = call.entries.get(i);
            Answer answer = answers.get(i);
            boolean throttled = answer instanceof Answer.Rejected(AwsFailure failure)
                    && failure.kind() == AwsFailure.Kind.THROTTLED;
            entry.lane.answered(entry, throttled, call.sentAt, now);
            switch (answer) {
                case Stored stored -> stored(entry, stored, now);
                case Invalid invalid -> finish(entry, invalid);
                case Answer.Rejected rejected -> rejected(entry, rejected.failure(), now);
            }
        }
    }

    private void stored(Entry entry, Stored stored, long now) {
        Lane lane = entry.lane;
        lane.lastStoredAt = now;
        if (lane.shardId != null && !lane.retired && !lane.shardId.equals(stored.shardId())) {
            factsCache.doubt();
        }
        Chain chain = entry.chain;
        if (chain.ordered
                && packing == Packing.NONE
                && chain.waiting.size() >= LONG_CHAIN
                && chains.size() < FEW_KEYS
                && now - Math.max(chain.waitingSince, lastRejectedAt) >= LONG_WAIT
                && !lane.isCrowded()) {
            advice.fewKeys(now);
        }
        finish(entry, stored);
    }

    private void rejected(Entry entry, AwsFailure failure, long now) {
        lastRejectedAt = now;
        if (entry.rejections++ == 0) {
            entry.firstRejectedAt = now;
        }
        long timeout = settings.retryTimeout().toNanos();
        long deadline = entry.firstRejectedAt + timeout;
        if (failure.isRetryable() && now < deadline) {
            entry.dueAt =
                    Math.min(deadline, now + BACKOFF.after(entry.rejections).toNanos());
            entry.lane.resting.add(entry);
            lanes.add(entry.lane);
            return;
        }
        Failed failed = new Failed(failure.code(), failure.explain(service.putAction()));
        entry.messages.forEach(message -> message.shipment().blame(message));
        finish(entry, failed);
        if (entry.rejections > 1 && entry.lane.lastStoredAt < entry.firstRejectedAt) {
            failWaiting(entry.lane, now - timeout, failed);
        }
    }

    /** The lane has stored nothing for a whole retry timeout, so what waited through that shares the failure. */
    private void failWaiting(Lane lane, long since, Failed failure) {
        while (!lane.ready.isEmpty() && lane.ready.element().waitingSince <= since) {
            Chain chain = lane.ready.remove();
            chain.waiting.forEach(message -> message.shipment().blame(message));
            drop(chain, failure);
        }
    }

    private void finish(Entry entry, PutOutcome outcome) {
        entry.lane.close(entry);
        Chain chain = entry.chain;
        entry.messages.forEach(message -> end(message, chain, outcome));
        if (!chain.ordered) {
            return;
        }
        if (chain.waiting.isEmpty()) {
            chains.remove(chain.key);
        } else if (outcome instanceof Failed failed) {
            drop(chain, new Failed(failed.code(), "An earlier message with this key failed: " + failed.reason()));
        } else {
            makeReady(chain);
        }
    }

    private void drop(Chain chain, PutOutcome outcome) {
        chains.remove(chain.key, chain);
        while (!chain.waiting.isEmpty()) {
            end(chain.take(), chain, outcome);
        }
    }

    private void end(OutgoingMessage message, Chain chain, PutOutcome outcome) {
        if (chain.ordered && outcome instanceof Failed failed) {
            message.shipment().closeKey(chain.key, failed);
        }
        end(message, outcome);
    }

    private void end(OutgoingMessage message, PutOutcome outcome) {
        unsettled--;
        ended.accept(message, outcome);
    }

    /** Ends all that is not in a call. */
    void withdrawWaiting() {
        entrance.withdraw(message -> end(message, WITHDRAWN));
        List.copyOf(chains.values()).forEach(chain -> drop(chain, WITHDRAWN));
        while (!lanes.isEmpty()) {
            Lane lane = lanes.removeFirst();
            lane.ready.forEach(chain -> drop(chain, WITHDRAWN));
            lane.ready.clear();
            withdraw(List.copyOf(lane.resting));
            lane.resting.clear();
        }
    }

    void withdraw(List<Entry> entries) {
        entries.forEach(entry -> finish(entry, WITHDRAWN));
    }

    Crowding crowding() {
        if (entrance.waiting() >= KEY_BACKLOG) {
            return key -> true;
        }
        Set<String> keys = new HashSet<>();
        if (settings.ordered() && settings.packing() == Packing.NONE && unsettled - chains.size() >= KEY_BACKLOG) {
            chains.forEach((key, chain) -> {
                if (chain.waiting.size() >= KEY_BACKLOG) {
                    keys.add(key);
                }
            });
        }
        return laneMap.crowding(keys);
    }
}
