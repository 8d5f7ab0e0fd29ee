package io.nifikinesis.shards;

import io.nifikinesis.aws.StreamRef;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;

/** Reads another consumer's positions from its DynamoDB table. It never writes. */
public final class CheckpointImport {

    /** The kind of table. Stock NiFi used the KCL's before ConsumeKinesis 2.9. */
    public enum Source {
        KCL,
        STOCK_NIFI
    }

    private CheckpointImport() {}

    /**
     * The position of each shard that the table knows, by shard id. There is at least one.
     *
     * <p>The KCL deletes the rows of shards that it has finished. A parent that a row names and that has no row of its
     * own is therefore {@link Position#ENDED}, and so are that parent's ancestors, which only the shard list shows.
     *
     * @throws UnusableStateException if the table is missing or does not say where to go on in this stream
     */
    public static Map<String, Position> read(
            DynamoDbClient dynamoDb, Source source, String table, String streamArn, Instant streamCreated) {
        requireKind(dynamoDb, source, table);
        ImportTable from = new ImportTable(table, StreamRef.parse(streamArn), streamCreated);
        Map<String, Position> positions = switch (source) {
            case KCL -> KclLeases.read(dynamoDb, from);
            case STOCK_NIFI -> StockCheckpoints.read(dynamoDb, from);
        };
        if (positions.isEmpty()) {
            throw from.refusal("it has no row for that stream. Check 'Import Table Name' and 'Stream Name'.");
        }
        return positions;
    }

    /** A ledger that goes on from the table's positions. Shards that the table does not know yet are read whole. */
    public static Ledger ledger(
            Start.Import from, StreamIdentity stream, Lineage lineage, Map<String, Position> positions) {
        Ledger ledger = Ledger.begin(stream, Position.OLDEST, from.toString());
        Set<String> unfinished = new HashSet<>();
        for (Lineage.Shard shard : lineage.shards()) {
            Position position = positions.get(shard.id());
            // The KCL deletes the leases of finished parents, which Lineage infers from their descendants.
            // Stock NiFi reads children beside their parents, so there a missing row proves nothing.
            if (position == null
                    && (from.source() == Source.STOCK_NIFI
                            || shard.parentIds().stream().anyMatch(unfinished::contains))) {
                position = Position.OLDEST;
            }
            if (Position.ENDED.equals(position) && !shard.closed()) {
                throw new UnusableStateException("""
                            Table %s marks %s as finished, but that shard of %s is open, so the table belongs to \
                            another stream. Nothing is read. Correct 'Import Table Name' or 'Stream Name'.""".formatted(from.table(), shard.id(), stream.arn()));
            }
            if (position != null) {
                ledger.leases().put(shard.id(), new Lease(Checkpoint.at(position), null));
                if (!position.equals(Position.ENDED)) {
                    unfinished.add(shard.id());
                }
            }
        }
        // The first round reports those that aged out unfinished. Stock NiFi has no end mark to tell that by.
        positions.forEach((shardId, position) -> {
            if (from.source() == Source.KCL || !lineage.hasAgedOut(shardId)) {
                ledger.leases().putIfAbsent(shardId, new Lease(Checkpoint.at(position), null));
            }
        });
        return ledger;
    }

    private static void requireKind(DynamoDbClient dynamoDb, Source source, String table) {
        Set<String> keys = keys(dynamoDb, table);
        if (keys.equals(keysOf(source))) {
            return;
        }
        Source other = source == Source.KCL ? Source.STOCK_NIFI : Source.KCL;
        throw new UnusableStateException(
                keys.equals(keysOf(other)) ? """
                        Cannot import checkpoints: table %s is not of the kind %s. Set 'Import Checkpoints From' to %s. \
                        Stock ConsumeKinesis has its own kind of table from NiFi 2.9; before that, and in \
                        ConsumeKinesisStream, the table is the KCL's.""".formatted(table, source, other) : """
                        Cannot import checkpoints: table %s, with the key %s, is neither a KCL lease table nor stock \
                        NiFi's. Set 'Import Table Name' to the old consumer's application name.""".formatted(table, keys));
    }

    private static Set<String> keysOf(Source source) {
        return switch (source) {
            case KCL -> Set.of(KclLeases.KEY);
            case STOCK_NIFI -> Set.of(StockCheckpoints.STREAM_KEY, StockCheckpoints.SHARD_KEY);
        };
    }

    private static Set<String> keys(DynamoDbClient dynamoDb, String table) {
        try {
            return dynamoDb.describeTable(request -> request.tableName(table)).table().keySchema().stream()
                    .map(KeySchemaElement::attributeName)
                    .collect(Collectors.toSet());
        } catch (ResourceNotFoundException e) {
            throw new UnusableStateException("""
                    Cannot import checkpoints: DynamoDB has no table %s in this account and region. Set 'Import Table \
                    Name' to the old consumer's application name, or 'Import Checkpoints From' to NONE.""".formatted(table), e);
        }
    }
}
