package io.nifikinesis.processors.consume;

import static io.nifikinesis.processors.consume.ConsumerRig.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.testkit.CheckpointTable;
import io.nifikinesis.testkit.Clients;
import io.nifikinesis.testkit.Emulator;
import io.nifikinesis.testkit.Kcl;
import io.nifikinesis.testkit.Kpl;
import io.nifikinesis.testkit.Operation;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.StoredRecord;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.kinesis.common.InitialPositionInStream;

/** Taking over from another consumer. The KCL's tables are written by the KCL itself. */
class MigrationTest extends ConsumerTestBase {

    @AutoClose
    private static Emulator dynalite;

    @AutoClose
    private static DynamoDbClient dynamoDb;

    private final String leases = "app-" + UUID.randomUUID();

    @BeforeAll
    static void startDynamoDb() {
        dynalite = Emulator.dynalite();
        dynamoDb = Clients.local(DynamoDbClient.builder(), dynalite.endpoint());
    }

    @BeforeEach
    void reachDynamoDb() {
        aws.forwardDynamoDb(dynalite.endpoint());
    }

    @ConcurrentTest
    void pollingGoesOnInTheMiddleOfTheAggregateWhereTheKclStopped() {
        takeOverInAnAggregate(dynalite.endpoint(), false);
    }

    @ConcurrentTest
    void fanOutGoesOnInTheMiddleOfTheAggregateWhereTheKclStopped() {
        consumer.useFanOut();
        takeOverInAnAggregate(dynalite.endpoint(), false);
    }

    @Test
    @Tag("long")
    void aTableThatTheKclWroteInItsVersion3ModeServesToo() {
        try (Emulator moto = Emulator.moto()) {
            aws.forwardDynamoDb(moto.endpoint());
            takeOverInAnAggregate(moto.endpoint(), true);
        }
    }

    @ConcurrentTest
    void shardsThatTheKclFinishedAreSkippedAndThoseItNeverReachedAreReadInOrder() {
        put(1, 3);
        List<String> halves = stream.split(FIRST_SHARD);
        putAggregate(4, 6);
        putAggregate(7, 9);
        String merged = stream.merge(halves.get(0), halves.get(1));
        put(10, 12);
        runKclUpTo(6, dynalite.endpoint(), false);
        stream.split(merged);
        put(13, 15);

        importFrom("KCL", leases);

        assertThat(consumer.read(9)).isEqualTo(numbers(7, 15));
        assertThat(aws.calls(Operation.GET_SHARD_ITERATOR, FIRST_SHARD)).isZero();
    }

    @ConcurrentTest
    void aKclThatStartedAtLatestIsRefusedUntilItsRowNamesAPosition() {
        put(1, 3);
        Kcl.start(
                        aws,
                        "orders",
                        new Kcl.Application(
                                dynalite.endpoint(), leases, false, InitialPositionInStream.LATEST, message -> true))
                .close();
        importFrom("KCL", leases);

        consumer.runUntilLogged(FIRST_SHARD + " is LATEST", "TRIM_HORIZON");
        assertThat(consumer.lines()).isEmpty();
        assertThat(consumer.state()).isEmpty();

        new CheckpointTable(dynamoDb, leases).lease(FIRST_SHARD, "TRIM_HORIZON");
        assertThat(consumer.read(3)).isEqualTo(numbers(1, 3));
    }

    /** Stock NiFi commits an aggregate whole, stores no end marks, and has no row for a shard that it never leased. */
    @ConcurrentTest
    void readingGoesOnAfterTheWholeAggregateThatStockNiFiCheckpointed() {
        put(1, 2);
        StoredRecord last = putAggregate(3, 5);
        putAggregate(6, 8);
        List<String> halves = stream.split(FIRST_SHARD);
        put(9, 10);
        stream.merge(halves.get(0), halves.get(1));
        put(11, 12);
        CheckpointTable table = CheckpointTable.stock(dynamoDb);
        table.stockRow("orders", FIRST_SHARD, last.sequenceNumber());
        table.stockRow("orders", halves.get(0));
        table.stockRow("orders", "__node__#1b9d");

        importFrom("STOCK_NIFI", table.name());

        assertThat(consumer.read(7)).isEqualTo(numbers(6, 12));
    }

    @ConcurrentTest
    void switchingAFinishedImportOffRaisesNoWarning() {
        CheckpointTable table = CheckpointTable.stock(dynamoDb);
        table.stockRow("orders", FIRST_SHARD, putAggregate(1, 2).sequenceNumber());
        put(3, 3);
        importFrom("STOCK_NIFI", table.name());
        consumer.read(1);
        Runs.stop(consumer.runner);

        consumer.set("Import Checkpoints From", "NONE");
        put(4, 4);

        assertThat(consumer.read(2)).isEqualTo(numbers(3, 4));
        assertThat(consumer.bulletins()).isEmpty();
    }

    @ConcurrentTest
    void theInitialPositionDoesNotApplyToAnImport() {
        consumer.set("Initial Stream Position", "AT_TIMESTAMP");
        consumer.runner.assertNotValid();

        importFrom("KCL", leases);

        consumer.runner.assertValid();
    }

    @ConcurrentTest
    void aChildThatStockNiFiReadBesideItsParentIsNotReadAgain() {
        StoredRecord inParent = putAggregate(1, 2);
        put(3, 4);
        stream.split(FIRST_SHARD);
        StoredRecord inChild = putAggregate(5, 6);
        put(7, 8);
        CheckpointTable table = CheckpointTable.stock(dynamoDb);
        table.stockRow("orders", FIRST_SHARD, inParent.sequenceNumber());
        table.stockRow("orders", inChild.shardId(), inChild.sequenceNumber());

        importFrom("STOCK_NIFI", table.name());

        assertThat(consumer.read(4)).containsExactly("3", "4", "7", "8");
    }

    @ConcurrentTest
    void theTableIsNeverWrittenAndIsNotNeededAfterTheFirstStart() {
        CheckpointTable table = CheckpointTable.stock(dynamoDb);
        table.stockRow("orders", FIRST_SHARD, putAggregate(1, 2).sequenceNumber());
        List<Map<String, AttributeValue>> rows = table.rows();
        put(3, 4);
        importFrom("STOCK_NIFI", table.name());
        consumer.read(2);
        consumer.stop();
        assertThat(table.rows()).isEqualTo(rows);

        dynamoDb.deleteTable(request -> request.tableName(table.name()));
        put(5, 6);

        assertThat(consumer.read(4)).isEqualTo(numbers(3, 6));
        assertThat(consumer.bulletins()).isEmpty();
    }

    private void takeOverInAnAggregate(URI dynamoDbEndpoint, boolean version3) {
        put(1, 2);
        putAggregate(3, 7);
        putAggregate(8, 9);
        runKclUpTo(4, dynamoDbEndpoint, version3);
        put(10, 11);

        importFrom("KCL", leases);

        assertThat(consumer.read(7)).isEqualTo(numbers(5, 11));
        consumer.runUntilLogged("from the KCL checkpoints in table " + leases);
        assertThat(consumer.bulletins()).isEmpty();
    }

    private void runKclUpTo(int last, URI dynamoDbEndpoint, boolean version3) {
        Kcl.Application application = new Kcl.Application(
                dynamoDbEndpoint,
                leases,
                version3,
                InitialPositionInStream.TRIM_HORIZON,
                message -> Integer.parseInt(message.text()) <= last);
        try (Kcl kcl = Kcl.start(aws, "orders", application)) {
            await().atMost(Duration.ofMinutes(2)).until(() -> kcl.records().size() >= last);
            assertThat(kcl.records()).extracting(StoredRecord::text).isEqualTo(numbers(1, last));
        }
        aws.resetCounts();
    }

    private StoredRecord putAggregate(int first, int last) {
        return stream.put("key", Kpl.aggregate("key", numbers(first, last).toArray(String[]::new)));
    }

    private void importFrom(String source, String table) {
        consumer.set("Import Checkpoints From", source);
        consumer.set("Import Table Name", table);
    }
}
