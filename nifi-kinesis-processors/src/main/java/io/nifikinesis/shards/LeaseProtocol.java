package io.nifikinesis.shards;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.nifikinesis.shards.Holdings.Held;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One node's side of the lease protocol, which docs/architecture.md explains. A round is one read and one conditional
 * write, which carries the heartbeat, the checkpoints, and the leases taken and given up. Not thread-safe.
 */
public final class LeaseProtocol {

    /** The time between rounds when nothing calls for one sooner. */
    public static final Duration ROUND = Duration.ofSeconds(3);

    /** A node that has not written for this long stops reading, well before the others take its shards. */
    static final Duration VALIDITY = Duration.ofSeconds(20);

    static final Duration EXPIRY = Duration.ofSeconds(30);

    /**
     * What a round needs to know.
     *
     * @param leaving whether to give every shard back
     * @param consumers fan-out consumers to remember, as {@link Ledger#consumers}
     */
    public record Input(StreamIdentity stream, Lineage lineage, boolean leaving, Map<String, String> consumers) {}

    /**
     * What a round wrote.
     *
     * @param begun whether the state was empty before
     * @param readable the shards that are due to be read, on any node
     * @param agedOut shards that left the stream before they were read to their end
     * @param listingIsOld whether the shards should be listed again
     */
    public record Round(
            Ledger ledger, boolean begun, List<String> readable, List<String> agedOut, boolean listingIsOld) {}

    private final NodeId self;
    private final StateStore store;
    private final Holdings holdings;
    private final Supplier<Ledger> firstLedger;
    private final LongSupplier nanos;
    private final Heartbeats heartbeats = new Heartbeats(EXPIRY);
    private @Nullable String identity;
    private long beats;

    public LeaseProtocol(
            NodeId self, StateStore store, Holdings holdings, Supplier<Ledger> firstLedger, LongSupplier nanos) {
        this.self = self;
        this.store = store;
        this.holdings = holdings;
        this.firstLedger = firstLedger;
        this.nanos = nanos;
    }

    /** Empty if another node wrote first. Throws {@link UnusableStateException}, having stopped all reading. */
    public Optional<Round> round(Input input) throws IOException {
        try {
            return attempt(input);
        } catch (IOException e) {
            heartbeats.forget();
            throw e;
        } catch (UnusableStateException e) {
            holdings.allowUntil(nanos.getAsLong());
            throw e;
        }
    }

    private Optional<Round> attempt(Input input) throws IOException {
        StateStore.Snapshot snapshot = store.read();
        Ledger ledger = open(snapshot.values(), input.stream());
        long began = nanos.getAsLong();

        dismissTheDead(ledger, snapshot, began);
        ledger.heartbeats().put(self.name(), ++beats);
        ledger.consumers().putAll(input.consumers());
        dropWhatIsNotOurs(ledger);
        recordProgress(ledger);
        List<String> agedOut = prune(ledger, input.lineage());
        List<String> readable = input.lineage().readable(ledger.leases());
        balance(ledger, readable, input.leaving());
        if (input.leaving() && ours(ledger).isEmpty()) {
            ledger.dismiss(self.name());
        }

        if (!snapshot.replace(LedgerFormat.write(ledger))) {
            return Optional.empty();
        }
        identity = ledger.identity();
        dropWhatIsNotOurs(ledger);
        holdings.allowUntil(began + VALIDITY.toNanos());
        Map<String, Held> held = holdings.held();
        ours(ledger).stream()
                .filter(shardId -> !held.containsKey(shardId))
                .forEach(
                        shardId -> holdings.start(shardId, ledger.lease(shardId).checkpoint()));
        return Optional.of(new Round(
                ledger,
                snapshot.values().isEmpty(),
                readable,
                agedOut,
                input.lineage().isOlderThan(ledger.leases())));
    }

    private Ledger open(Map<String, String> state, StreamIdentity stream) {
        Ledger ledger = state.isEmpty() ? null : LedgerFormat.read(state);
        if (identity != null && (ledger == null || !ledger.identity().equals(identity))) {
            throw new UnusableStateException("""
                    The stored checkpoints changed under the running processor, as they do when a node is cut off \
                    from its cluster. Nothing is read on this node. Connect the node again, or stop and start the \
                    processor to accept the state as it is now.""");
        }
        if (ledger == null) {
            return firstLedger.get();
        }
        ledger.requireStream(stream);
        return ledger;
    }

    private void dismissTheDead(Ledger ledger, StateStore.Snapshot snapshot, long now) throws IOException {
        heartbeats.expired(ledger.heartbeats(), now).stream()
                .filter(node -> !node.equals(self.name()))
                .forEach(ledger::dismiss);
        List<String> strangers = ledger.heartbeats().keySet().stream()
                .filter(node -> !self.sharesProcessWith(node))
                .toList();
        // Another process in a state that only we can reach is this NiFi before its crash: no need to wait for it.
        if (!strangers.isEmpty() && snapshot.isPrivate()) {
            strangers.forEach(ledger::dismiss);
        }
    }

    private void dropWhatIsNotOurs(Ledger ledger) {
        holdings.held().keySet().stream()
                .filter(shardId -> !isOurs(ledger.lease(shardId)))
                .forEach(holdings::drop);
    }

    private void recordProgress(Ledger ledger) {
        holdings.held().forEach((shardId, held) -> {
            boolean done = held.committed().isEnded() || (held.retired() && !held.busy());
            ledger.leases()
                    .computeIfPresent(
                            shardId,
                            (id, lease) ->
                                    isOurs(lease) ? new Lease(held.committed(), done ? null : self.name()) : lease);
        });
    }

    private static List<String> prune(Ledger ledger, Lineage lineage) {
        List<String> gone =
                ledger.leases().keySet().stream().filter(lineage::hasAgedOut).toList();
        List<String> unfinished = gone.stream()
                .filter(shardId -> !ledger.lease(shardId).checkpoint().isEnded())
                .toList();
        gone.forEach(ledger.leases()::remove);
        return unfinished;
    }

    /** Leases are given up and picked up, never taken from a live node, so a move repeats nothing. */
    private void balance(Ledger ledger, List<String> readable, boolean leaving) {
        List<String> free = readable.stream()
                .filter(shardId -> ledger.lease(shardId).owner() == null)
                .toList();
        int share = leaving ? 0 : share(ledger, free.size());
        List<String> ours = ours(ledger);
        Map<String, Held> held = holdings.held();
        for (String surplus : ours.subList(Math.min(share, ours.size()), ours.size())) {
            if (held.containsKey(surplus)) {
                holdings.retire(surplus);
            } else {
                ledger.leases().put(surplus, ledger.lease(surplus).released());
            }
        }
        recordProgress(ledger);
        // A shard that we are just giving up is still held, and can be claimed again only in a later round.
        free.stream()
                .filter(shardId -> !held.containsKey(shardId))
                .limit(Math.max(0, share - ours.size()))
                .forEach(shardId -> ledger.leases()
                        .put(shardId, new Lease(ledger.lease(shardId).checkpoint(), self.name())));
    }

    /** An even share. What does not divide stays with the nodes that hold the most, so that little moves. */
    private int share(Ledger ledger, int free) {
        Multiset<String> load = HashMultiset.create();
        for (Lease lease : ledger.leases().values()) {
            if (lease.owner() != null) {
                load.add(lease.owner());
            }
        }
        List<String> nodes = ledger.heartbeats().keySet().stream()
                .sorted(Comparator.<String>comparingInt(load::count).reversed())
                .toList();
        int total = load.size() + free;
        return total / nodes.size() + (nodes.indexOf(self.name()) < total % nodes.size() ? 1 : 0);
    }

    private List<String> ours(Ledger ledger) {
        return ledger.leases().entrySet().stream()
                .filter(entry -> isOurs(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private boolean isOurs(Lease lease) {
        return self.name().equals(lease.owner());
    }
}
