package io.nifikinesis.shards;

import static io.nifikinesis.shards.CheckpointImport.Source.KCL;
import static io.nifikinesis.shards.CheckpointImport.Source.STOCK_NIFI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromSs;

import io.nifikinesis.shards.CheckpointImport.Source;
import io.nifikinesis.testkit.CheckpointTable;
import io.nifikinesis.testkit.Clients;
import io.nifikinesis.testkit.Emulator;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class CheckpointImportTest {
    private static final String ARN = "arn:aws:kinesis:us-east-1:123456789012:stream/orders";
    private static final Instant CREATED = Instant.ofEpochSecond(1_700_000_000);

    @AutoClose
    private static Emulator dynalite;

    @AutoClose
    private static DynamoDbClient dynamoDb;

    @BeforeAll
    static void startDynamoDb() {
        dynalite = Emulator.dynalite();
        dynamoDb = Clients.local(DynamoDbClient.builder(), dynalite.endpoint());
    }

    @Test
    void eachKclMarkBecomesItsPosition() {
        CheckpointTable table = CheckpointTable.kcl(dynamoDb);
        table.lease("shardId-0", "SHARD_END");
        table.lease("shardId-1", "TRIM_HORIZON");
        table.lease("shardId-2", "42", Map.of("checkpointSubSequenceNumber", fromN("3")));
        table.lease("shardId-3", "43", Map.of("pendingCheckpoint", fromS("99")));
        table.lease("shardId-4", "none", Map.of("entityType", fromS("WORKER_METRIC_STATS")));
        table.lease("Leader", "none");

        assertThat(read(KCL, table))
                .isEqualTo(Map.of(
                        "shardId-0",
                        Position.ENDED,
                        "shardId-1",
                        Position.OLDEST,
                        "shardId-2",
                        new Position.Within("42", 3),
                        "shardId-3",
                        new Position.Within("43", 0)));
    }

    @Test
    void aParentWhoseLeaseTheKclDeletedIsFinished() {
        CheckpointTable table = CheckpointTable.kcl(dynamoDb);
        table.lease("shardId-1", "5");
        table.lease("shardId-2", "TRIM_HORIZON", Map.of("parentShardId", fromSs(List.of("shardId-0", "shardId-1"))));

        assertThat(read(KCL, table))
                .containsEntry("shardId-0", Position.ENDED)
                .containsEntry("shardId-1", new Position.Within("5", 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"LATEST", "AT_TIMESTAMP"})
    void aMarkThatNamesNoPositionIsRefusedWithTheRemedy(String mark) {
        CheckpointTable table = CheckpointTable.kcl(dynamoDb);
        table.lease("shardId-0", "5");
        table.lease("shardId-1", mark);

        assertRefused(KCL, table, "shardId-1 is " + mark, "checkpoint a message", "'Initial Stream Position'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1700000000", "1700000000000"})
    void aMultiStreamTableGivesOnlyThisStreamsRows(String epoch) {
        CheckpointTable table = CheckpointTable.kcl(dynamoDb);
        table.lease("123456789012:orders:" + epoch + ":shardId-0", "5");
        table.lease("123456789012:orders:1600000000:shardId-1", "SHARD_END");
        table.lease("999999999999:orders:" + epoch + ":shardId-2", "LATEST");
        table.lease("123456789012:back-orders:" + epoch + ":shardId-3", "LATEST");

        assertThat(read(KCL, table)).isEqualTo(Map.of("shardId-0", new Position.Within("5", 0)));
    }

    @Test
    void aSerialNumberServesAsTheEpochUnlessThereAreSeveral() {
        CheckpointTable table = CheckpointTable.kcl(dynamoDb);
        table.lease("123456789012:orders:1:shardId-0", "5");
        assertThat(read(KCL, table)).containsOnlyKeys("shardId-0");

        table.lease("123456789012:orders:2:shardId-0", "6");
        assertRefused(KCL, table, "several sets of rows");
    }

    @Test
    void leasesOfAnEarlierStreamOfTheSameNameAreRefused() {
        CheckpointTable table = CheckpointTable.kcl(dynamoDb);
        table.lease("123456789012:orders:1600000000:shardId-0", "SHARD_END");

        assertRefused(KCL, table, "another stream of that name");
    }

    @Test
    void stockRowsResumeAfterTheirNumberOrAtTheOldestRecord() {
        CheckpointTable table = CheckpointTable.stock(dynamoDb);
        table.stockRow("orders", "shardId-0", "42");
        table.stockRow("orders", "shardId-1");
        table.stockRow("orders", "__migration__");
        table.stockRow("orders", "__node__#1b9d");
        table.stockRow("returns", "shardId-2", "7");

        assertThat(read(STOCK_NIFI, table))
                .isEqualTo(Map.of("shardId-0", new Position.After("42"), "shardId-1", Position.OLDEST));
    }

    @Test
    void aTableOfSeveralPagesIsReadWhole() {
        CheckpointTable leases = CheckpointTable.kcl(dynamoDb);
        CheckpointTable stock = CheckpointTable.stock(dynamoDb);
        Map<String, AttributeValue> bulk = Map.of("bulk", fromS("x".repeat(300_000)));
        for (int i = 0; i < 6; i++) {
            leases.lease("shardId-" + i, "5", bulk);
            stock.stockRow("orders", "shardId-" + i, bulk);
        }

        assertThat(read(KCL, leases)).hasSize(6);
        assertThat(read(STOCK_NIFI, stock)).hasSize(6);
    }

    @Test
    void aDamagedCheckpointIsRefused() {
        CheckpointTable leases = CheckpointTable.kcl(dynamoDb);
        leases.lease("shardId-0", "4.9e55");
        assertRefused(KCL, leases, "shardId-0 holds no valid checkpoint");
        leases.lease("shardId-0", "5", Map.of("checkpointSubSequenceNumber", fromS("3")));
        assertRefused(KCL, leases, "shardId-0 holds no valid checkpoint");

        CheckpointTable stock = CheckpointTable.stock(dynamoDb);
        stock.stockRow("orders", "shardId-0", Map.of("sequenceNumber", fromN("5")));
        assertRefused(STOCK_NIFI, stock, "shardId-0 holds no valid checkpoint");
    }

    @Test
    void aTableWithoutThisStreamIsRefused() {
        CheckpointTable stock = CheckpointTable.stock(dynamoDb);
        stock.stockRow("returns", "shardId-0", "7");

        assertRefused(STOCK_NIFI, stock, "no row for that stream");
        assertRefused(KCL, CheckpointTable.kcl(dynamoDb), "no row for that stream");
    }

    @Test
    void theWrongKindOfTableIsRefusedAndTheRightKindNamed() {
        assertRefused(KCL, CheckpointTable.stock(dynamoDb), "'Import Checkpoints From' to STOCK_NIFI");
        assertRefused(STOCK_NIFI, CheckpointTable.kcl(dynamoDb), "'Import Checkpoints From' to KCL");
        assertRefused(KCL, CheckpointTable.withKeys(dynamoDb, List.of("customer")), "neither", "[customer]");
        assertRefused(KCL, new CheckpointTable(dynamoDb, "misspelt"), "no table misspelt");
    }

    private static Map<String, Position> read(Source source, CheckpointTable table) {
        return CheckpointImport.read(dynamoDb, source, table.name(), ARN, CREATED);
    }

    private static void assertRefused(Source source, CheckpointTable table, String... phrases) {
        assertThatThrownBy(() -> read(source, table))
                .isInstanceOf(UnusableStateException.class)
                .hasMessageContainingAll(phrases);
    }
}
