package io.nifikinesis.shards;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;

/** The checkpoint table of stock ConsumeKinesis, from NiFi 2.9. It has no end marks and no sub-sequence numbers. */
final class StockCheckpoints {
    static final String STREAM_KEY = "streamName";
    static final String SHARD_KEY = "shardId";

    private static final String POSITION = "sequenceNumber";

    /** Starts the keys of node heartbeats and of the migration marker. */
    private static final String NOT_A_SHARD = "__";

    private StockCheckpoints() {}

    static Map<String, Position> read(DynamoDbClient dynamoDb, ImportTable table) {
        QueryRequest query = QueryRequest.builder()
                .tableName(table.name())
                .consistentRead(true)
                .keyConditionExpression(STREAM_KEY + " = :stream")
                .expressionAttributeValues(
                        Map.of(":stream", AttributeValue.fromS(table.stream().name())))
                .build();
        Map<String, Position> positions = new TreeMap<>();
        for (Map<String, AttributeValue> row : dynamoDb.queryPaginator(query).items()) {
            String shardId = requireNonNull(ImportTable.text(row, SHARD_KEY));
            if (!shardId.startsWith(NOT_A_SHARD)) {
                positions.put(shardId, position(shardId, row, table));
            }
        }
        return positions;
    }

    private static Position position(String shardId, Map<String, AttributeValue> row, ImportTable table) {
        if (!row.containsKey(POSITION)) {
            // Nothing was committed from this shard, so its oldest record is the only start that cannot skip one.
            return Position.OLDEST;
        }
        return new Position.After(table.sequenceNumber(shardId, ImportTable.text(row, POSITION)));
    }
}
