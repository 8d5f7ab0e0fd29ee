package io.nifikinesis.testkit;

import static org.awaitility.Awaitility.await;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.ScalarAttributeType;

/** A new DynamoDB table, filled row by row as another consumer would fill it. */
public record CheckpointTable(DynamoDbClient dynamoDb, String name) {

    public static CheckpointTable kcl(DynamoDbClient dynamoDb) {
        return withKeys(dynamoDb, List.of("leaseKey"));
    }

    public static CheckpointTable stock(DynamoDbClient dynamoDb) {
        return withKeys(dynamoDb, List.of("streamName", "shardId"));
    }

    public static CheckpointTable withKeys(DynamoDbClient dynamoDb, List<String> keys) {
        String name = "app-" + UUID.randomUUID();
        dynamoDb.createTable(table -> table.tableName(name)
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .attributeDefinitions(keys.stream()
                        .map(key -> AttributeDefinition.builder()
                                .attributeName(key)
                                .attributeType(ScalarAttributeType.S)
                                .build())
                        .toList())
                .keySchema(keys.stream()
                        .map(key -> KeySchemaElement.builder()
                                .attributeName(key)
                                .keyType(key.equals(keys.getFirst()) ? KeyType.HASH : KeyType.RANGE)
                                .build())
                        .toList()));
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> dynamoDb.describeTable(table -> table.tableName(name))
                        .table()
                        .tableStatusAsString()
                        .equals("ACTIVE"));
        return new CheckpointTable(dynamoDb, name);
    }

    public void lease(String key, String checkpoint) {
        lease(key, checkpoint, Map.of());
    }

    public void lease(String key, String checkpoint, Map<String, AttributeValue> more) {
        put(Map.of("leaseKey", fromS(key), "checkpoint", fromS(checkpoint), "leaseCounter", fromN("7")), more);
    }

    /** A row of stock NiFi's for a shard that it leased and committed nothing from. */
    public void stockRow(String stream, String shardId) {
        stockRow(stream, shardId, Map.of());
    }

    public void stockRow(String stream, String shardId, String sequenceNumber) {
        stockRow(stream, shardId, Map.of("sequenceNumber", fromS(sequenceNumber)));
    }

    public void stockRow(String stream, String shardId, Map<String, AttributeValue> more) {
        put(Map.of("streamName", fromS(stream), "shardId", fromS(shardId), "leaseExpiry", fromN("0")), more);
    }

    public List<Map<String, AttributeValue>> rows() {
        return dynamoDb.scanPaginator(scan -> scan.tableName(name)).items().stream()
                .toList();
    }

    private void put(Map<String, AttributeValue> row, Map<String, AttributeValue> more) {
        Map<String, AttributeValue> item = new HashMap<>(row);
        item.putAll(more);
        dynamoDb.putItem(put -> put.tableName(name).item(item));
    }
}
