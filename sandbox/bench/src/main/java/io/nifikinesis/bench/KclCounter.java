package io.nifikinesis.bench;

import io.nifikinesis.testkit.Clients;
import io.nifikinesis.testkit.Kcl;
import software.amazon.awssdk.services.cloudwatch.CloudWatchAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.kinesis.KinesisAsyncClient;
import software.amazon.kinesis.common.ConfigsBuilder;
import software.amazon.kinesis.common.InitialPositionInStream;
import software.amazon.kinesis.common.InitialPositionInStreamExtended;
import software.amazon.kinesis.common.KinesisClientUtil;
import software.amazon.kinesis.coordinator.CoordinatorConfig.ClientVersionConfig;
import software.amazon.kinesis.coordinator.Scheduler;
import software.amazon.kinesis.leases.LeaseManagementConfig;
import software.amazon.kinesis.lifecycle.events.InitializationInput;
import software.amazon.kinesis.lifecycle.events.LeaseLostInput;
import software.amazon.kinesis.lifecycle.events.ProcessRecordsInput;
import software.amazon.kinesis.lifecycle.events.ShardEndedInput;
import software.amazon.kinesis.lifecycle.events.ShutdownRequestedInput;
import software.amazon.kinesis.metrics.NullMetricsFactory;
import software.amazon.kinesis.processor.ShardRecordProcessor;
import software.amazon.kinesis.processor.SingleStreamTracker;
import software.amazon.kinesis.retrieval.polling.PollingConfig;

/** KCL 3, polling as often as it allows, with a handler that counts, and neither checkpoints nor metrics. */
public final class KclCounter implements ShardRecordProcessor {
    private final BareReader reader;

    private KclCounter(BareReader reader) {
        this.reader = reader;
    }

    public static void main(String[] arguments) throws Exception {
        BareReader reader = BareReader.of(arguments);
        KinesisAsyncClient kinesis = Clients.local(
                KinesisClientUtil.adjustKinesisClientBuilder(KinesisAsyncClient.builder()), reader.endpoint());
        ConfigsBuilder configs = new ConfigsBuilder(
                new SingleStreamTracker(
                        reader.stream(),
                        InitialPositionInStreamExtended.newInitialPosition(InitialPositionInStream.TRIM_HORIZON)),
                reader.stream(),
                kinesis,
                Clients.local(DynamoDbAsyncClient.builder(), reader.endpoint()),
                Clients.local(CloudWatchAsyncClient.builder(), reader.endpoint()),
                "bench",
                () -> new KclCounter(reader));
        // Creating the leases ends with a pause of this length, a minute by default.
        LeaseManagementConfig leases = configs.leaseManagementConfig().shardSyncIntervalMillis(100);
        // To choose its worker metrics, KCL would ask EC2's metadata address where it is running.
        leases.workerUtilizationAwareAssignmentConfig().disableWorkerMetrics(true);
        Scheduler scheduler = new Scheduler(
                configs.checkpointConfig(),
                // Version 3's way of sharing leases needs an index that dynalite cannot add. Reading is the same.
                configs.coordinatorConfig()
                        .clientVersionConfig(ClientVersionConfig.CLIENT_VERSION_CONFIG_COMPATIBLE_WITH_2X_PHASE1),
                leases,
                configs.lifecycleConfig(),
                configs.metricsConfig().metricsFactory(new NullMetricsFactory()),
                configs.processorConfig(),
                configs.retrievalConfig()
                        .retrievalSpecificConfig(new PollingConfig(reader.stream(), kinesis)
                                .idleTimeBetweenReadsInMillis(PollingConfig.MIN_IDLE_MILLIS_BETWEEN_READS)));
        Kcl.createLeases(scheduler);
        scheduler.run();
    }

    @Override
    public void processRecords(ProcessRecordsInput input) {
        reader.count(
                input.records().size(),
                input.records().stream()
                        .mapToLong(record -> record.data().remaining())
                        .sum());
    }

    @Override
    public void initialize(InitializationInput input) {}

    @Override
    public void leaseLost(LeaseLostInput input) {}

    @Override
    public void shardEnded(ShardEndedInput input) {}

    @Override
    public void shutdownRequested(ShutdownRequestedInput input) {}
}
