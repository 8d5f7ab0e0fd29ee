package io.nifikinesis.publish;

import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.publish.PutOutcome.Stored;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** A Destination on a simulated clock, with a 20 ms round trip to shards that each take 1,000 records a second. */
final class Simulation implements Service {
    private static final long TICK = TimeUnit.MILLISECONDS.toNanos(5);
    private static final long ROUND_TRIP = 4 * TICK;
    private static final int CALLS = 8;
    private static final StreamRef STREAM = StreamRef.parse("orders");

    private record Reply(Call call, List<Answer> answers) {}

    final Map<String, Integer> stored = new HashMap<>();
    int rejected;
    int unsent;
    boolean listsShards = true;
    /** What other writers leave of each shard's quota. */
    double share = 1;

    private final Destination destination;
    private final Shipment shipment = new Shipment(STREAM, null);
    private final Queue<Reply> replies = new ArrayDeque<>();
    private final Map<String, Double> allowances = new HashMap<>();
    private ShardMap shards = ShardMap.NONE;
    private long now;

    Simulation(int shardCount) {
        reshard(shardCount);
        destination = new Destination(
                STREAM,
                this,
                new PublishSettings(500, 5 << 20, CALLS, Duration.ofSeconds(30), false, Packing.NONE, null),
                (message, outcome) -> unsent += outcome instanceof Stored ? 0 : 1,
                warning -> {});
    }

    void reshard(int count) {
        NavigableMap<BigInteger, String> open = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            open.put(
                    BigInteger.TWO.pow(128).divide(BigInteger.valueOf(count)).multiply(BigInteger.valueOf(i)),
                    i + " of " + count);
        }
        shards = new ShardMap(open);
        shards.shardIds().forEach(shard -> allowances.put(shard, 1000.0));
    }

    String shardOf(String key) {
        return shards.shardOf(key);
    }

    void submit(String key) {
        destination.submit(shipment.add(key, Bytes.utf8("message")), now);
    }

    void backlog(int messages) {
        IntStream.range(0, messages).forEach(i -> submit("key" + i % 5000));
    }

    boolean isCrowded(String key) {
        return destination.crowding().includes(key);
    }

    boolean isIdle() {
        return destination.isIdle();
    }

    void resetCounts() {
        stored.clear();
        rejected = 0;
    }

    double rejectedShare() {
        return (double) rejected
                / (rejected + stored.values().stream().mapToInt(count -> count).sum());
    }

    void run(double seconds) {
        for (long end = now + (long) (seconds * 1e9); now < end; now += TICK) {
            allowances.replaceAll((shard, left) -> Math.min(1000, left + share * 1000 * TICK / 1e9));
            while (!replies.isEmpty() && replies.element().call().sentAt + ROUND_TRIP <= now) {
                Reply reply = replies.remove();
                destination.answered(reply.call(), reply.answers(), now);
            }
            if (destination.factsCache.startIfDue(now)) {
                destination.learn(describe(STREAM), now);
            }
            while (replies.size() < CALLS) {
                Call call = destination.nextCall(now);
                if (call == null) {
                    break;
                }
                replies.add(new Reply(
                        call,
                        put(
                                STREAM,
                                call.entries.stream()
                                        .map(entry -> new Service.WireRecord(
                                                entry.chain.key,
                                                entry.messages.getFirst().data()))
                                        .toList())));
            }
        }
    }

    @Override
    public List<Answer> put(StreamRef stream, List<Service.WireRecord> records) {
        return records.stream().map(record -> store(shardOf(record.key()))).toList();
    }

    private Answer store(String shard) {
        if (allowances.get(shard) < 1) {
            rejected++;
            return new Answer.Rejected(AwsFailure.ofEntry("ProvisionedThroughputExceededException", null));
        }
        allowances.merge(shard, -1.0, Double::sum);
        return new Stored(shard, String.valueOf(stored.merge(shard, 1, Integer::sum)));
    }

    @Override
    public StreamFacts describe(StreamRef stream) {
        return new StreamFacts(1 << 20, arn -> false, true, listsShards ? shards : ShardMap.NONE, null);
    }

    @Override
    public String putAction() {
        return "put";
    }

    @Override
    public boolean hasKeys() {
        return true;
    }

    @Override
    public int maxCallBytes() {
        return 10 << 20;
    }
}
