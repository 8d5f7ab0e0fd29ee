package io.nifikinesis.fetch;

import io.nifikinesis.shards.LeaseProtocol;
import io.nifikinesis.shards.Ledger;
import io.nifikinesis.shards.Lineage;
import io.nifikinesis.shards.NodeId;
import io.nifikinesis.shards.Position;
import io.nifikinesis.shards.StateStore;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;

/** A node's real leases, backlog and cursors, moved step by step in place of its threads. */
final class SimulatedNode {
    private record Reader(ShardQueue queue, ShardCursor cursor, CompletableFuture<Void> ended) {}

    final NodeId id;
    final Backlog backlog;
    final List<Batch> uncommitted = new ArrayList<>();
    boolean leaving;
    boolean inRound;
    long pausedUntil;

    private final Budget budget = new Budget(Long.MAX_VALUE / 2);
    private final List<Reader> readers = new ArrayList<>();
    private final SimulatedStream stream;
    private final LeaseProtocol leases;
    private Lineage listing;

    SimulatedNode(String name, SimulatedStream stream, StateStore store, LongSupplier clock) {
        this.id = new NodeId(name, 1);
        this.stream = stream;
        this.listing = stream.list();
        this.backlog = new Backlog(new BatchLimits(70, Duration.ofSeconds(2)), budget, this::start, () -> {}, clock);
        this.leases = new LeaseProtocol(
                id,
                store,
                backlog,
                () -> Ledger.begin(SimulatedStream.IDENTITY, Position.OLDEST, "TRIM_HORIZON"),
                clock);
    }

    private Future<?> start(ShardQueue queue) {
        readers.add(new Reader(queue, new ShardCursor(queue.committed(), Long.MAX_VALUE), new CompletableFuture<>()));
        return readers.getLast().ended();
    }

    /** False if the write lost a race or failed. */
    boolean round() {
        inRound = true;
        try {
            return leases.round(new LeaseProtocol.Input(SimulatedStream.IDENTITY, listing, leaving, Map.of()))
                    .isPresent();
        } catch (IOException e) {
            return false;
        } finally {
            inRound = false;
        }
    }

    void listShards() {
        listing = stream.list();
    }

    void fetch(int limit) {
        readers.removeIf(reader -> reader.ended().isDone());
        for (Reader reader : readers) {
            if (stream.isListed(reader.queue().shardId())) {
                Page page = stream.read(
                        reader.queue().shardId(), reader.cursor().fetched().position(), limit);
                backlog.add(reader.queue(), reader.cursor().advance(page, page.isLast(), 0, 2000), budget.claim());
                if (page.isLast()) {
                    reader.ended().complete(null);
                }
            }
        }
    }

    /** Null if nothing is ready. */
    Batch take() throws InterruptedException {
        Batch batch = backlog.take(Duration.ZERO);
        if (batch != null) {
            uncommitted.add(batch);
        }
        return batch;
    }
}
