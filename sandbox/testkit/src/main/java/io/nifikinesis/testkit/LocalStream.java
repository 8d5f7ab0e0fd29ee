package io.nifikinesis.testkit;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A stream, and a test's direct handle on it. Direct puts keep the size limits but pass by quotas and faults. */
public final class LocalStream {
    /** A stream serves reads and writes only while it is ACTIVE or UPDATING. */
    public enum Status {
        CREATING,
        ACTIVE,
        UPDATING,
        DELETING
    }

    static final Duration RETENTION = Duration.ofHours(24);

    private static final AtomicLong INCARNATIONS = new AtomicLong(System.currentTimeMillis() * 1000);

    final Map<String, StreamConsumer> registered = new ConcurrentHashMap<>();
    final AtomicInteger subscriptions = new AtomicInteger();
    final AtomicInteger iteratorGeneration = new AtomicInteger();

    private final String account;
    private final String name;
    private final Conditions conditions;
    private final long incarnation = INCARNATIONS.incrementAndGet();
    private final Instant created;
    private final ShardSet shards;
    private volatile int maxRecordSizeKiB = 1024;
    private volatile boolean autoDistribution;
    private volatile boolean stallsExpiredPositions;
    private volatile Status status = Status.ACTIVE;
    private volatile boolean deleted;

    LocalStream(String account, String name, int shardCount, Instant created, Conditions conditions) {
        this.account = account;
        this.name = name;
        this.created = created;
        this.conditions = conditions;
        this.shards = new ShardSet(this, shardCount, conditions);
    }

    static String arn(String account, String name) {
        return "arn:aws:kinesis:" + LocalAws.REGION + ":" + account + ":stream/" + name;
    }

    public String name() {
        return name;
    }

    public String arn() {
        return arn(account, name);
    }

    /** In whole seconds, as AWS reports it. */
    public Instant created() {
        return created;
    }

    @CanIgnoreReturnValue
    public StoredRecord put(String key, byte[] data) {
        PutEntry entry = new PutEntry(key, null, data);
        KinesisWrites.validate(this, entry, "");
        StoredRecord stored = null;
        while (stored == null) {
            stored = append(route(entry), entry, conditions.now());
        }
        return stored;
    }

    @CanIgnoreReturnValue
    public StoredRecord put(String key, String text) {
        return put(key, text.getBytes(UTF_8));
    }

    @CanIgnoreReturnValue
    public StoredRecord putToShard(String shardId, String key, byte[] data) {
        return putToShard(shardId, key, data, Instant.ofEpochMilli(conditions.now()));
    }

    /** Stores a record as if it had arrived at another time. */
    @CanIgnoreReturnValue
    public StoredRecord putToShard(String shardId, String key, byte[] data, Instant arrival) {
        PutEntry entry = new PutEntry(key, null, data);
        KinesisWrites.validate(this, entry, "");
        return requireNonNull(append(shard(shardId), entry, arrival.toEpochMilli()), () -> shardId + " is closed");
    }

    private static @Nullable StoredRecord append(Shard shard, PutEntry entry, long arrival) {
        String number = shard.append(new Shard.Slot(entry.partitionKey(), entry.data(), arrival, entry.size()));
        return number == null
                ? null
                : new StoredRecord(shard.id, number, entry.partitionKey(), entry.data(), Instant.ofEpochMilli(arrival));
    }

    /** Every retained record, shard by shard with parents first, so each key's records are in stored order. */
    public List<StoredRecord> records() {
        return shardIds().stream().flatMap(id -> records(id).stream()).toList();
    }

    public List<StoredRecord> records(String shardId) {
        return shard(shardId).read(0, Integer.MAX_VALUE, Integer.MAX_VALUE, 0).records();
    }

    /** The number of retained records; cheap enough to poll. */
    public long recordCount() {
        return shards.all().stream()
                .mapToLong(shard -> (long) shard.size() - shard.trimmed())
                .sum();
    }

    /** Open and closed shards, oldest first. */
    public List<String> shardIds() {
        return shards().stream().map(shard -> shard.id).toList();
    }

    /** In the order of their hash ranges, so neighbours can be merged. */
    public List<String> openShardIds() {
        return shards.open().stream().map(shard -> shard.id).toList();
    }

    /** The open shard that this key's hash falls in. */
    public String shardIdFor(String key) {
        return shards.owner(HashKeys.of(key)).id;
    }

    /** Splits a shard in the middle, and returns its two children. */
    @CanIgnoreReturnValue
    public List<String> split(String shardId) {
        Shard parent = shard(shardId);
        return shards.split(
                parent,
                parent.firstHash.add(parent.lastHash).add(BigInteger.ONE).shiftRight(1));
    }

    @CanIgnoreReturnValue
    List<String> split(String shardId, BigInteger at) {
        return shards.split(shard(shardId), at);
    }

    /** Merges two neighbours, and returns their child. */
    @CanIgnoreReturnValue
    public String merge(String shardId, String adjacentShardId) {
        return shards.merge(shard(shardId), shard(adjacentShardId));
    }

    /** Ages out every record stored so far. Closed shards stay listed until {@link #ageOut}. */
    public void trim() {
        shards.all().forEach(Shard::trim);
    }

    /** Ages out a closed shard: it leaves the list, and its children still name it. */
    public void ageOut(String shardId) {
        checkArgument(!shard(shardId).isOpen(), "%s is open; only a closed shard ages out", shardId);
        shards.remove(shardId);
    }

    /**
     * Normally a position that has aged out reads on from the oldest record. With this on, it gets only empty
     * replies whose lag is the retention period, as users have seen on AWS.
     */
    public void stallExpiredPositions(boolean on) {
        stallsExpiredPositions = on;
    }

    /** Expires every iterator handed out so far. */
    public void expireIterators() {
        iteratorGeneration.incrementAndGet();
    }

    public void setMaxRecordSizeKiB(int kib) {
        checkArgument(kib >= 1024 && kib <= 10240, "The record size limit is 1024 to 10240 KiB, not %s", kib);
        maxRecordSizeKiB = kib;
    }

    /** Switches the record distribution strategy to AUTO, where keys are optional and place nothing. */
    public void setAutoDistribution(boolean on) {
        autoDistribution = on;
    }

    /** A stream is ACTIVE from the start, and through a reshard, unless this says otherwise. */
    public void setStatus(Status status) {
        this.status = status;
    }

    /** The names of the registered fan-out consumers. */
    public List<String> consumers() {
        return registered.keySet().stream().sorted().toList();
    }

    /** Registers a fan-out consumer that is active at once, and returns its ARN. */
    @CanIgnoreReturnValue
    public String registerConsumer(String consumerName) {
        return register(consumerName, Duration.ZERO).arn;
    }

    public void deregisterConsumer(String consumerName) {
        registered.remove(consumerName);
    }

    StreamConsumer register(String consumerName, Duration activation) {
        StreamConsumer consumer = new StreamConsumer(this, consumerName, conditions.now(), activation);
        if (registered.putIfAbsent(consumerName, consumer) != null) {
            throw AwsError.RESOURCE_IN_USE.with("Consumer " + consumerName + " under " + label() + " already exists.");
        }
        return consumer;
    }

    public int openSubscriptions() {
        return subscriptions.get();
    }

    /** The open shard for an entry. It can close before the entry is appended. */
    Shard route(PutEntry entry) {
        if (autoDistribution) {
            return shards.owner(HashKeys.random());
        }
        String explicit = entry.explicitHashKey();
        return shards.owner(
                explicit != null ? new BigInteger(explicit) : HashKeys.of(requireNonNull(entry.partitionKey())));
    }

    Shard shard(String shardId) {
        Shard shard = deleted ? null : shards.get(shardId);
        if (shard == null) {
            throw AwsError.RESOURCE_NOT_FOUND.with("Shard " + shardId + " in " + label() + " does not exist");
        }
        return shard;
    }

    /** What DescribeStream and DescribeStreamSummary both say. */
    Reply description() {
        return Reply.of(
                "StreamName",
                name,
                "StreamARN",
                arn(),
                "StreamStatus",
                status,
                "StreamModeDetails",
                Reply.of("StreamMode", autoDistribution ? "ON_DEMAND" : "PROVISIONED"),
                "RetentionPeriodHours",
                RETENTION.toHours(),
                "StreamCreationTimestamp",
                created,
                "EnhancedMonitoring",
                List.of(Reply.of("ShardLevelMetrics", List.of())),
                "EncryptionType",
                "NONE");
    }

    List<Shard> shards() {
        return shards.all();
    }

    Reply summary() {
        return description()
                .and(Reply.of(
                        "OpenShardCount",
                        shards.open().size(),
                        "ConsumerCount",
                        registered.size(),
                        "MaxRecordSizeInKiB",
                        maxRecordSizeKiB,
                        "RecordDistributionStrategy",
                        autoDistribution ? "AUTO" : "USER_PARTITION_KEY"));
    }

    void requireServing(AwsError otherwise) {
        Status now = status;
        if (now == Status.CREATING || now == Status.DELETING) {
            throw otherwise.with("The " + label() + " is not ACTIVE, instead in state " + now);
        }
    }

    void delete() {
        deleted = true;
    }

    String label() {
        return "stream " + name + " under account " + account;
    }

    String account() {
        return account;
    }

    long incarnation() {
        return incarnation;
    }

    int maxRecordBytes() {
        return maxRecordSizeKiB * 1024;
    }

    boolean needsKeys() {
        return !autoDistribution;
    }

    boolean stallsAt(Shard shard, int position) {
        return stallsExpiredPositions && position < shard.trimmed();
    }
}
