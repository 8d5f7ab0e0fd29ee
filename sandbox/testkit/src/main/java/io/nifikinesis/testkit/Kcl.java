package io.nifikinesis.testkit;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import software.amazon.awssdk.services.cloudwatch.CloudWatchAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.kinesis.KinesisAsyncClient;
import software.amazon.awssdk.utils.SdkAutoCloseable;
import software.amazon.kinesis.common.ConfigsBuilder;
import software.amazon.kinesis.common.InitialPositionInStream;
import software.amazon.kinesis.common.InitialPositionInStreamExtended;
import software.amazon.kinesis.common.StreamConfig;
import software.amazon.kinesis.coordinator.CoordinatorConfig.ClientVersionConfig;
import software.amazon.kinesis.coordinator.Scheduler;
import software.amazon.kinesis.coordinator.streamInfo.StreamIdCache;
import software.amazon.kinesis.leases.LeaseManagementConfig;
import software.amazon.kinesis.metrics.NullMetricsFactory;
import software.amazon.kinesis.processor.SingleStreamTracker;
import software.amazon.kinesis.retrieval.polling.PollingConfig;

/**
 * One worker of AWS's own Kinesis Client Library, reading a local stream. A test that uses it adds {@code
 * amazon-kinesis-client} to its own dependencies.
 */
public final class Kcl implements AutoCloseable {
    private static final long TICK_MILLIS = 50;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /**
     * What the worker's application does.
     *
     * @param dynamoDb the endpoint of the emulator that holds the lease table
     * @param table the application's name, and so its lease table's
     * @param version3 coordinates as version 3 does, which needs moto; otherwise as version 2, which dynalite can serve
     * @param handles the application checkpoints what it handles, and stops on a shard at the first message it does not
     */
    public record Application(
            URI dynamoDb,
            String table,
            boolean version3,
            InitialPositionInStream start,
            Predicate<StoredRecord> handles) {}

    private final Queue<StoredRecord> handled = new ConcurrentLinkedQueue<>();
    private final Deque<SdkAutoCloseable> opened = new ArrayDeque<>();

    private Kcl() {}

    /** Reads the whole stream, with its leases in a dynalite of its own. */
    public static Kcl start(LocalAws aws, String stream) {
        Emulator dynalite = Emulator.dynalite();
        Kcl kcl = new Kcl();
        kcl.opened.push(dynalite::close);
        return kcl.run(
                aws,
                stream,
                new Application(dynalite.endpoint(), "reader", false, InitialPositionInStream.TRIM_HORIZON, r -> true));
    }

    public static Kcl start(LocalAws aws, String stream, Application application) {
        return new Kcl().run(aws, stream, application);
    }

    /** The messages that were handled and checkpointed, out of their aggregates, each shard's in order. */
    public List<StoredRecord> records() {
        return List.copyOf(handled);
    }

    private Kcl run(LocalAws aws, String stream, Application application) {
        try {
            Scheduler scheduler = scheduler(aws.endpoint(), stream, application);
            createLeases(scheduler);
            Thread worker = Thread.ofPlatform().name("kcl").daemon().start(scheduler);
            opened.push(() -> {
                scheduler.shutdown();
                Awaitility.await("the KCL's end")
                        .pollInterval(Duration.ofMillis(TICK_MILLIS))
                        .atMost(PATIENCE)
                        .until(() -> !worker.isAlive());
            });
            return this;
        } catch (Exception e) {
            close();
            throw new IllegalStateException("Cannot start the KCL", e);
        }
    }

    /** Left to itself, a worker that finds no leases waits up to 30 s for another to create them. */
    public static void createLeases(Scheduler scheduler) throws Exception {
        scheduler.leaseRefresher().createLeaseTableIfNotExists();
        Awaitility.await("the lease table")
                .pollInterval(Duration.ofMillis(TICK_MILLIS))
                .atMost(PATIENCE)
                .until(scheduler.leaseRefresher()::leaseTableExists);
        StreamIdCache.initialize(
                scheduler.streamIdCacheManager(),
                scheduler.leaseManagementConfig().streamIdOnboardingState());
        for (StreamConfig stream : scheduler.currentStreamConfigMap().values()) {
            Exception failure = scheduler
                    .shardSyncTaskManagerProvider()
                    .apply(stream)
                    .callShardSyncTask()
                    .getException();
            if (failure != null) {
                throw failure;
            }
        }
    }

    private Scheduler scheduler(URI endpoint, String stream, Application application) {
        KinesisAsyncClient kinesis = keep(Clients.local(KinesisAsyncClient.builder(), endpoint));
        ConfigsBuilder configs = new ConfigsBuilder(
                new SingleStreamTracker(stream, InitialPositionInStreamExtended.newInitialPosition(application.start)),
                application.table,
                kinesis,
                keep(Clients.local(DynamoDbAsyncClient.builder(), application.dynamoDb)),
                keep(Clients.local(CloudWatchAsyncClient.builder(), endpoint)),
                "worker",
                () -> new KclProcessor(application.handles, handled::add));
        LeaseManagementConfig leases = configs.leaseManagementConfig()
                .failoverTimeMillis(2_000)
                .leaseAssignmentIntervalMillis(10 * TICK_MILLIS)
                .shardSyncIntervalMillis(TICK_MILLIS);
        // With worker metrics on, the KCL calls the EC2 metadata address, whatever the environment says.
        leases.workerUtilizationAwareAssignmentConfig()
                .disableWorkerMetrics(true)
                .inMemoryWorkerMetricsCaptureFrequencyMillis(TICK_MILLIS)
                .workerMetricsReporterFreqInMillis(1_000);
        return new Scheduler(
                configs.checkpointConfig(),
                configs.coordinatorConfig()
                        .clientVersionConfig(
                                application.version3
                                        ? ClientVersionConfig.CLIENT_VERSION_CONFIG_3X
                                        : ClientVersionConfig.CLIENT_VERSION_CONFIG_COMPATIBLE_WITH_2X_PHASE1)
                        .parentShardPollIntervalMillis(TICK_MILLIS)
                        .shardConsumerDispatchPollIntervalMillis(TICK_MILLIS),
                leases,
                configs.lifecycleConfig().taskBackoffTimeMillis(TICK_MILLIS),
                configs.metricsConfig().metricsFactory(new NullMetricsFactory()),
                configs.processorConfig(),
                configs.retrievalConfig()
                        .retrievalSpecificConfig(new PollingConfig(stream, kinesis)
                                .idleTimeBetweenReadsInMillis(PollingConfig.MIN_IDLE_MILLIS_BETWEEN_READS)));
    }

    private <T extends SdkAutoCloseable> T keep(T client) {
        opened.push(client);
        return client;
    }

    @Override
    public void close() {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }
}
