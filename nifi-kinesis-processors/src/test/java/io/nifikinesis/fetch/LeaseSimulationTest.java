package io.nifikinesis.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multimaps;
import io.nifikinesis.payload.StreamRecord;
import io.nifikinesis.shards.Lease;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded runs of several nodes on one state, with reshards, stale listings, races and failed commits. */
class LeaseSimulationTest {
    private static final int STEPS = 900;
    private static final long STEP_NANOS = Duration.ofMillis(500).toNanos();

    private final SimulatedStream stream = new SimulatedStream(4);
    private final List<SimulatedNode> nodes = new ArrayList<>();
    private final List<StreamRecord> delivered = new ArrayList<>();
    private Random random;
    private long now;
    private int started;
    private boolean crashes;
    private boolean troubled = true;

    private final MemoryStore store = new MemoryStore() {
        @Override
        void beforeWrite() throws IOException {
            SimulatedNode rival = anyNode();
            if (chance(0.15) && !rival.inRound && isAwake(rival)) {
                rival.round();
            }
            afterWrite();
        }

        @Override
        void afterWrite() throws IOException {
            if (crashes && chance(0.05)) {
                throw new IOException("The connection was lost");
            }
        }
    };

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nodesThatDieAndPauseLoseNothingAndReorderNoKey(long seed) throws InterruptedException {
        crashes = true;
        simulate(seed);

        assertEachKeyInOrder(List.copyOf(new LinkedHashSet<>(delivered)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nodesThatJoinAndStopRepeatNothing(long seed) throws InterruptedException {
        simulate(seed);

        assertEachKeyInOrder(delivered);
    }

    private void assertEachKeyInOrder(List<StreamRecord> deliveries) {
        assertThat(Multimaps.index(deliveries, StreamRecord::partitionKey))
                .isEqualTo(Multimaps.index(stream.written, StreamRecord::partitionKey));
    }

    private void simulate(long seed) throws InterruptedException {
        random = new Random(seed);
        join();
        for (int step = 0; step < STEPS; step++) {
            troubled = step < STEPS * 2 / 3;
            now += STEP_NANOS;
            changeTheStream();
            changeTheCluster();
            for (SimulatedNode node : List.copyOf(nodes)) {
                if (isAwake(node)) {
                    work(node, step);
                }
            }
        }

        assertThat(store.ledger().leases().keySet()).as("shards in the state").isEqualTo(stream.openShards());
        IntSummaryStatistics loads =
                nodes.stream().mapToInt(node -> node.backlog.held().size()).summaryStatistics();
        assertThat(loads.getMax() - loads.getMin()).as("unevenness").isLessThanOrEqualTo(1);
    }

    private void changeTheStream() {
        for (int i = 0; troubled && i < 4; i++) {
            stream.put(random.nextInt(SimulatedStream.KEYS));
        }
        if (chance(0.03)) {
            stream.reshard(random.nextInt(SimulatedStream.KEYS - 1));
        }
        if ((!troubled || chance(0.05)) && !store.values().isEmpty()) {
            stream.ageOut(shardId -> store.ledger().lease(shardId).checkpoint().isEnded());
        }
    }

    private void changeTheCluster() {
        if (chance(0.02) && nodes.size() < 4) {
            join();
        } else if (chance(0.01)) {
            anyNode().leaving = true;
        } else if (crashes && chance(0.005)) {
            nodes.remove(anyNode());
        } else if (crashes && chance(0.01)) {
            anyNode().pausedUntil =
                    now + Duration.ofSeconds(random.nextInt(5, 60)).toNanos();
        }
        if (nodes.stream().allMatch(node -> node.leaving)) {
            join();
        }
    }

    private void work(SimulatedNode node, int step) throws InterruptedException {
        if (!troubled || chance(0.1)) {
            node.listShards();
        }
        node.fetch(troubled ? random.nextInt(1, 6) : 100);
        for (Batch batch = node.take(); batch != null; batch = node.take()) {
            Lease lease = store.ledger().lease(batch.shardId());
            assertThat(lease.owner())
                    .as("the owner of a shard that is being read")
                    .isEqualTo(node.id.name());
        }
        node.uncommitted.removeIf(this::maybeCommit);
        if ((step % 4 == 0 || chance(0.2))
                && node.round()
                && node.leaving
                && node.backlog.held().isEmpty()) {
            nodes.remove(node);
        }
    }

    private boolean maybeCommit(Batch batch) {
        if (chance(0.5)) {
            return false;
        }
        int count = chance(0.3)
                ? random.nextInt(batch.records().size())
                : batch.records().size();
        delivered.addAll(batch.records().subList(0, count));
        batch.committed(count);
        return true;
    }

    private void join() {
        nodes.add(new SimulatedNode("node" + ++started, stream, store, () -> now));
    }

    private boolean isAwake(SimulatedNode node) {
        return now >= node.pausedUntil;
    }

    private SimulatedNode anyNode() {
        return nodes.get(random.nextInt(nodes.size()));
    }

    private boolean chance(double probability) {
        return troubled && random.nextDouble() < probability;
    }
}
