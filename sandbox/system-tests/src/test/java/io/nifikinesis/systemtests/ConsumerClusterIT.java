package io.nifikinesis.systemtests;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Cluster;
import io.nifikinesis.realnifi.Connection;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;

/** ConsumeKinesis on two real nodes with ZooKeeper. */
@Tag("long")
@Isolated
@Execution(ExecutionMode.SAME_THREAD)
class ConsumerClusterIT {
    private final LocalAws aws = LocalAws.start();
    private final LocalStream stream = aws.kinesis().createStream("orders", 8);
    private final NumberedMessages messages = new NumberedMessages(stream);
    private final Cluster cluster =
            Cluster.start(Launch.in(SharedServers.TARGET.resolve("cluster")).quickStart());
    private final Group group = cluster.node(0).api().root().addGroup("Cluster");
    private final Processor consumer = Consumers.add(group, aws, Map.of("Stream Name", "orders"));
    private final Capture out = group.addCapture(cluster.node(0).home().resolve("captured"));
    private final Connection queue = group.connect(consumer, out, "success");

    @AfterEach
    void stopEverything() {
        cluster.close();
        aws.close();
    }

    @Test
    void shardsSpreadEvenlyFollowReshardsAndMoveWithoutARepeatWhenANodeStops() {
        group.start();
        flowUntil(List.of(4L, 4L));
        for (String shardId : stream.openShardIds().subList(0, 4)) {
            stream.split(shardId);
            messages.put(200);
        }
        List<String> open = stream.openShardIds();
        stream.merge(open.get(7), open.get(8));
        stream.merge(open.get(1), open.get(2));
        flowUntil(List.of(5L, 5L));
        messages.assertEachOnceInOrder(awaitAll());

        Stopwatch handOver = Stopwatch.createStarted();
        Thread stopping = Thread.ofVirtual().start(cluster.node(1)::stop);
        flowUntil(List.of(10L));
        System.out.println("Handed over in " + handOver);
        assertThat(handOver.elapsed()).isLessThan(Duration.ofSeconds(25));
        // What the stopped node had committed but not yet passed on waits in its queue.
        Patience.await("the node to stop").until(() -> !stopping.isAlive());
        cluster.node(1).start();
        cluster.awaitConnected();
        flowUntil(List.of(5L, 5L));

        assertThat(awaitAll()).doesNotHaveDuplicates().hasSize(messages.count());
    }

    @Test
    void backPressureCostsNoLeaseAndADeadNodesShardsAreReadAgainWithin45Seconds() {
        queue.limit(1);
        group.start();
        flowUntil(List.of(4L, 4L));
        out.stop();
        Map<String, String> owners = owners();
        Stopwatch blocked = Stopwatch.createStarted();
        Patience.await("longer than a lease lasts").until(() -> {
            messages.put(20);
            assertThat(owners()).isEqualTo(owners);
            return blocked.elapsed().toSeconds() > 35;
        });
        out.start();
        messages.assertEachOnceInOrder(awaitAll());

        cluster.node(1).kill();
        Stopwatch dead = Stopwatch.createStarted();
        messages.put(500);
        List<String> lines = awaitAll();

        System.out.println("Read again after " + dead);
        assertThat(dead.elapsed()).isLessThan(Duration.ofSeconds(45));
        messages.assertEachOnceInOrder(lines.stream().distinct().toList());
    }

    @Test
    void aNodeThatIsCutOffStopsReading() {
        group.start();
        flowUntil(List.of(4L, 4L));
        awaitAll();

        cluster.disconnect(cluster.node(1));
        Patience.await("the node to notice").until(() -> cluster.node(1).log().contains("so it reads nothing"));
        Processor onCutOffNode = cluster.node(1).api().group(group.id()).processor(consumer.name());
        long consumedThere = onCutOffNode.counter("Records Consumed");
        flowUntil(List.of(8L));
        messages.assertEachOnceInOrder(awaitAll().stream().distinct().toList());
        assertThat(onCutOffNode.counter("Records Consumed")).isEqualTo(consumedThere);
        assertThat(onCutOffNode.state())
                .as("the local state that NiFi serves there")
                .isEmpty();

        cluster.reconnect(cluster.node(1));
        flowUntil(List.of(4L, 4L));
        messages.assertEachOnceInOrder(awaitAll().stream().distinct().toList());
    }

    @Test
    void fourThousandShardsFitZooKeeperAndMoreNameTheSettingToRaise() {
        LocalStream wide = aws.kinesis().createStream("wide", 4000);
        wide.shardIds().forEach(shardId -> wide.putToShard(shardId, "key", new byte[] {'x'}));
        consumer.set(Map.of(
                "Stream Name",
                "wide",
                "Stream End Timestamp",
                aws.now().plusSeconds(1).toString()));
        group.start();
        Patience.await("every shard to finish")
                .until(() ->
                        cluster.nodes().stream().anyMatch(node -> node.log().contains("Finished: every shard")));
        assertThat(consumer.counter("Records Consumed")).isEqualTo(4000);
        assertThat(consumer.bulletins())
                .noneMatch(bulletin -> bulletin.message().contains("Cannot store"));

        consumer.stop();
        consumer.clearState();
        aws.kinesis().createStream("wider", 25_000);
        aws.resetCounts();
        consumer.set(Map.of("Stream Name", "wider")).start();

        consumer.awaitBulletin("raise nifi.zookeeper.jute.maxbuffer");
        assertThat(aws.calls(Operation.GET_RECORDS)).isZero();
    }

    /** Keeps messages coming until the nodes hold these numbers of shards. */
    private void flowUntil(List<Long> loads) {
        Patience.await("shards per node: " + loads)
                .ignoreExceptions()
                .until(
                        () -> {
                            messages.put(100);
                            return List.copyOf(owners().values().stream()
                                    .collect(groupingBy(owner -> owner, counting()))
                                    .values());
                        },
                        loads::equals);
    }

    private Map<String, String> owners() {
        Map<String, String> owners = new TreeMap<>();
        consumer.state().forEach((key, value) -> {
            if (key.startsWith("shardId-") && !value.endsWith(" -")) {
                owners.put(key, value.substring(value.lastIndexOf(' ') + 1));
            }
        });
        return owners;
    }

    private List<String> awaitAll() {
        return Patience.await("every message")
                .until(out::lines, lines -> lines.stream().distinct().count() >= messages.count());
    }
}
