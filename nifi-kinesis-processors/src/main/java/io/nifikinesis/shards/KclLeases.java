package io.nifikinesis.shards;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Longs;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The lease table of the Kinesis Client Library, versions 1 to 3, for one stream or many. */
final class KclLeases {
    static final String KEY = "leaseKey";

    /** A shard id, in multi-stream mode after the account, the stream's name and its creation epoch. */
    private static final Pattern LEASE_KEY =
            Pattern.compile("(?:(?<account>\\d+):(?<stream>[^:]+):(?<epoch>\\d{1,18}):)?(?<shard>shardId-\\d+)");

    private static final long SINGLE_STREAM = -1;

    /** Applications choose the epoch freely. One below this is a serial number, as Kinesis is younger. */
    private static final long FIRST_EPOCH_THAT_IS_A_TIME = 1_000_000_000;

    private KclLeases() {}

    static Map<String, Position> read(DynamoDbClient dynamoDb, ImportTable table) {
        Map<String, Map<String, AttributeValue>> leases = ofCurrentStream(leasesByEpoch(dynamoDb, table), table);
        Map<String, Position> positions = new TreeMap<>();
        leases.forEach((shardId, lease) -> positions.put(shardId, position(shardId, lease, table)));
        for (Map<String, AttributeValue> lease : leases.values()) {
            AttributeValue parents = lease.get("parentShardId");
            if (parents != null) {
                parents.ss().forEach(parent -> positions.putIfAbsent(parent, Position.ENDED));
            }
        }
        return positions;
    }

    /** The leases that can be this stream's, by epoch and shard id. */
    private static Map<Long, Map<String, Map<String, AttributeValue>>> leasesByEpoch(
            DynamoDbClient dynamoDb, ImportTable table) {
        String arn = requireNonNull(table.stream().arn());
        Map<Long, Map<String, Map<String, AttributeValue>>> byEpoch = new HashMap<>();
        for (Map<String, AttributeValue> row : dynamoDb.scanPaginator(
                        scan -> scan.tableName(table.name()).consistentRead(true))
                .items()) {
            Matcher key = LEASE_KEY.matcher(requireNonNullElse(ImportTable.text(row, KEY), ""));
            if (!key.matches()
                    || !requireNonNullElse(ImportTable.text(row, "entityType"), "LEASE")
                            .equals("LEASE")) {
                continue;
            }
            String epoch = key.group("epoch");
            if (epoch == null || arn.endsWith(":" + key.group("account") + ":stream/" + key.group("stream"))) {
                byEpoch.computeIfAbsent(
                                epoch == null ? SINGLE_STREAM : Long.parseLong(epoch), unused -> new TreeMap<>())
                        .put(key.group("shard"), row);
            }
        }
        return byEpoch;
    }

    private static Map<String, Map<String, AttributeValue>> ofCurrentStream(
            Map<Long, Map<String, Map<String, AttributeValue>>> byEpoch, ImportTable table) {
        long created = table.streamCreated().getEpochSecond();
        for (var leases : byEpoch.entrySet()) {
            long epoch = leases.getKey();
            if (epoch == created || epoch / 1000 == created) {
                return leases.getValue();
            }
        }
        if (byEpoch.size() > 1) {
            throw table.refusal("it has several sets of rows for a stream of that name, and none carries the stream's"
                    + " creation epoch, " + created + ". Delete the rows that are out of date.");
        }
        if (byEpoch.keySet().stream().anyMatch(epoch -> epoch >= FIRST_EPOCH_THAT_IS_A_TIME)) {
            throw table.fromEarlierStream();
        }
        return byEpoch.values().stream().findAny().orElse(Map.of());
    }

    /** A pending checkpoint is ignored: the application has not said that it is done with those records. */
    private static Position position(String shardId, Map<String, AttributeValue> lease, ImportTable table) {
        String mark = requireNonNullElse(ImportTable.text(lease, "checkpoint"), "");
        return switch (mark) {
            case "TRIM_HORIZON" -> Position.OLDEST;
            case "SHARD_END" -> Position.ENDED;
            case "LATEST", "AT_TIMESTAMP" -> throw table.refusal("""
                    the checkpoint of %s is %s, which names no position. Let the old consumer checkpoint a message on \
                    that shard, or change the row's checkpoint to TRIM_HORIZON to read the whole shard.""".formatted(shardId, mark));
            default -> new Position.Within(table.sequenceNumber(shardId, mark), subSequence(shardId, lease, table));
        };
    }

    /** Leases from before aggregation have none, which the KCL reads as 0. */
    private static long subSequence(String shardId, Map<String, AttributeValue> lease, ImportTable table) {
        AttributeValue stored = lease.getOrDefault("checkpointSubSequenceNumber", AttributeValue.fromN("0"));
        Long number = Longs.tryParse(requireNonNullElse(stored.n(), ""));
        if (number == null || number < 0) {
            throw table.damaged(shardId);
        }
        return number;
    }
}
