package io.nifikinesis.processors.consume;

import io.nifikinesis.aws.AwsClients;
import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.StreamCalls;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.fetch.FanOutConsumer;
import io.nifikinesis.fetch.FirstLedger;
import io.nifikinesis.fetch.ReadSettings;
import io.nifikinesis.fetch.StreamView;
import io.nifikinesis.processors.Checks;
import io.nifikinesis.shards.UnusableStateException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.ConfigVerificationResult.Outcome;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.ConsumerDescription;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;
import software.amazon.awssdk.services.kinesis.model.SubscribeToShardRequest;
import software.amazon.awssdk.services.kinesis.model.SubscribeToShardResponseHandler;

/** ConsumeKinesis's Verify: tries each permission, and changes nothing. */
public final class ConsumeChecks {

    private static final String SUBSCRIBE = "kinesis:SubscribeToShard";
    private static final String POSITION = "Starting position";
    private static final int WINDOW_BYTES = 64 * 1024;

    private final ReadSettings settings;
    private final AwsClients clients;
    private final KinesisClient kinesis;
    private final Checks checks = new Checks();

    private ConsumeChecks(ReadSettings settings, AwsClients clients) {
        this.settings = settings;
        this.clients = clients;
        this.kinesis = clients.kinesis();
    }

    public static List<ConfigVerificationResult> run(ReadSettings settings) {
        try (AwsClients clients = new AwsClients(settings.aws())) {
            ConsumeChecks verify = new ConsumeChecks(settings, clients);
            verify.stream().ifPresent(view -> {
                verify.reading(view);
                verify.position(view);
            });
            return verify.checks.results();
        }
    }

    private Optional<StreamView> stream() {
        AtomicReference<String> action = new AtomicReference<>(StreamCalls.DESCRIBE);
        try {
            StreamView view = StreamView.fetch(kinesis, settings.stream(), action::set);
            checks.add(StreamCalls.DESCRIBE, Outcome.SUCCESSFUL, "Found " + view.identity() + ".");
            checks.add(
                    StreamCalls.LIST,
                    Outcome.SUCCESSFUL,
                    "Shards: " + view.lineage().shards().size() + ".");
            return Optional.of(view);
        } catch (RuntimeException e) {
            String failed = String.valueOf(action.get());
            checks.add(failed, Outcome.FAILED, AwsFailure.of(e).explain(failed));
            return Optional.empty();
        }
    }

    private void reading(StreamView view) {
        String shardId = List.copyOf(view.lineage().shards()).getLast().id();
        String consumer = settings.consumer();
        if (consumer == null) {
            polling(settings.stream(), shardId);
            return;
        }
        checks.call(
                        FanOutConsumer.DESCRIBE,
                        () -> Optional.ofNullable(
                                new FanOutConsumer(kinesis, view.identity().arn(), consumer).find()),
                        found -> found.map(it -> "Found " + it.consumerARN() + ".")
                                .orElse("No consumer has the name yet."))
                .ifPresent(found -> found.ifPresentOrElse(it -> subscribing(it, shardId), this::unregistered));
    }

    private void polling(StreamRef stream, String shardId) {
        checks.call(
                        "kinesis:GetShardIterator",
                        () -> kinesis.getShardIterator(request -> request.streamName(stream.nameUnlessArn())
                                .streamARN(stream.arn())
                                .shardId(shardId)
                                .shardIteratorType(ShardIteratorType.TRIM_HORIZON)),
                        reply -> "Opened " + shardId + ".")
                .ifPresent(opened -> checks.call(
                        "kinesis:GetRecords",
                        () -> kinesis.getRecords(request -> request.shardIterator(opened.shardIterator())
                                .streamARN(stream.arn())
                                .limit(1)),
                        reply -> reply.records().isEmpty()
                                ? "Allowed. No message came, so an encrypted stream's KMS key was not tried."
                                : "Read a message."));
    }

    /** A dry run, since a real subscription would take the shard from a running consumer. */
    private void subscribing(ConsumerDescription consumer, String shardId) {
        SubscribeToShardRequest request = SubscribeToShardRequest.builder()
                .consumerARN(consumer.consumerARN())
                .shardId(shardId)
                .startingPosition(start -> start.type(ShardIteratorType.LATEST))
                .dryRun(true)
                .build();
        try {
            clients.kinesisStreaming(WINDOW_BYTES, new ExecutionInterceptor() {})
                    .subscribeToShard(
                            request,
                            SubscribeToShardResponseHandler.builder()
                                    .subscriber(event -> {})
                                    .build())
                    .orTimeout(settings.aws().timeout().toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            checks.add(SUBSCRIBE, Outcome.SUCCESSFUL, "Allowed.");
        } catch (CompletionException e) {
            AwsFailure answer = AwsFailure.of(e);
            boolean allowed = answer.code().startsWith("DryRunOperation");
            checks.add(
                    SUBSCRIBE,
                    allowed ? Outcome.SUCCESSFUL : Outcome.FAILED,
                    allowed ? "Allowed." : answer.explain(SUBSCRIBE));
        }
    }

    private void unregistered() {
        checks.add(
                FanOutConsumer.REGISTER,
                Outcome.SKIPPED,
                "Not tried, since it would create the consumer. The first start does.");
        checks.add(SUBSCRIBE, Outcome.SKIPPED, "Not tried, since it needs the consumer.");
    }

    /** NiFi shows no state to Verify, so this tries the start from an empty one: the import, above all. */
    private void position(StreamView view) {
        String condition = "While no checkpoints are stored: ";
        try {
            String start = FirstLedger.of(settings.start(), view, System.nanoTime(), settings.aws())
                    .setting();
            checks.add(POSITION, Outcome.SUCCESSFUL, condition + "reading begins at " + start + ".");
        } catch (UnusableStateException e) {
            checks.add(POSITION, Outcome.FAILED, condition + e.getMessage());
        }
    }
}
