package io.nifikinesis.processors.consume;

import static io.nifikinesis.processors.consume.ConsumerRig.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.processors.ConsumeKinesis;
import io.nifikinesis.shards.Position;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.Operation;
import io.nifikinesis.testkit.Runs;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.controller.NodeTypeProvider;
import org.apache.nifi.util.MockProcessContext;
import org.apache.nifi.util.MockProcessSession;
import org.apache.nifi.util.MockProcessorInitializationContext;
import org.apache.nifi.util.SharedSessionState;

class OperatingTest extends ConsumerTestBase {
    private final ConsumeKinesis processor = (ConsumeKinesis) consumer.runner.getProcessor();

    /** A node that reconnects holds the lock behind isConnected until the processors that it stops have returned. */
    @ConcurrentTest
    void onlyTheLeaseThreadAsksWhetherTheNodeIsConnected() {
        Set<String> askers = ConcurrentHashMap.newKeySet();
        NodeTypeProvider clustered = (NodeTypeProvider) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {NodeTypeProvider.class}, (proxy, method, arguments) -> {
                    if (!method.getName().equals("isConfiguredForClustering")) {
                        askers.add(Thread.currentThread().getName());
                    }
                    return true;
                });
        processor.initialize(
                new MockProcessorInitializationContext(
                        processor, (MockProcessContext) consumer.runner.getProcessContext()) {
                    @Override
                    public NodeTypeProvider getNodeTypeProvider() {
                        return clustered;
                    }
                });
        put(1, 1);

        consumer.read(1);
        consumer.stop();

        assertThat(askers).containsExactly("kinesis-leases-orders");
    }

    @ConcurrentTest
    void messagesWhoseCommitFailedComeAgainBeforeLaterOnes() {
        startWithoutData();
        put(1, 100);
        AtomicBoolean tried = new AtomicBoolean();
        await().until(() -> {
            processor.onTrigger(consumer.runner.getProcessContext(), () -> {
                tried.set(true);
                return new MockProcessSession(
                        new SharedSessionState(processor, new AtomicLong()),
                        processor,
                        consumer.runner.getStateManager()) {
                    @Override
                    public void commitAsync(Runnable onSuccess, Consumer<Throwable> onFailure) {
                        rollback();
                        onFailure.accept(new IOException("The disk is full"));
                    }
                };
            });
            return tried.get();
        });
        put(101, 110);
        awaitHeartbeat();

        assertThat(consumer.ledger().lease(FIRST_SHARD).checkpoint().position()).isEqualTo(Position.OLDEST);
        assertThat(consumer.read(110)).isEqualTo(numbers(1, 110));
    }

    @ConcurrentTest
    void underBackPressureFetchingPausesTheLeaseIsKeptAndTheLagIsReported() {
        consumer.set("Lag Warning Threshold", "1 sec");
        consumer.set("Max Buffered Data", "1 MB");
        consumer.set("Max Records Per Request", "5");
        startWithoutData();
        aws.resetCounts();
        numbers(1, 50).forEach(number -> stream.put("key", number + " ".repeat(100_000)));

        await().atMost(Duration.ofSeconds(20))
                .until(() -> String.join("", consumer.bulletins()).contains("back pressure"));
        awaitHeartbeat();

        assertThat(consumer.bulletins()).singleElement().asString().contains(FIRST_SHARD, "s behind", "has not moved");
        assertThat(aws.calls(Operation.GET_RECORDS)).isLessThanOrEqualTo(4);
        assertThat(consumer.ledger().lease(FIRST_SHARD).owner()).isNotNull();
        assertThat(consumer.read(50).stream().map(String::strip)).isEqualTo(numbers(1, 50));
    }

    @ConcurrentTest
    void aShardThatGetsNoRepliesNeverShowsZeroLag() {
        consumer.set("Lag Warning Threshold", "1 sec");
        startWithoutData();

        aws.inject(Fault.hang().on(Operation.GET_RECORDS));

        consumer.runUntilLogged(FIRST_SHARD, "s behind", "has not moved", "reads fail, hang");
    }

    @ConcurrentTest
    void checkpointsWinOverANewStartTimeAndSaySoUntilTheStateIsCleared() throws IOException {
        putAt(aws.now().minusSeconds(7200), "before the bad hour");
        putAt(aws.now().minusSeconds(1800), "in the bad hour");
        consumer.runUntilLogged("from TRIM_HORIZON, because no checkpoints were stored");
        consumer.read(2);
        consumer.stop();
        consumer.runner.clearTransferState();
        consumer.set("Initial Stream Position", "AT_TIMESTAMP");
        consumer.set("Stream Position Timestamp", aws.now().minusSeconds(3600).toString());

        consumer.runUntilLogged("checkpoints win", "clear its state");
        consumer.stop();
        consumer.runner.getStateManager().clear(Scope.CLUSTER);
        consumer.read(1);
        consumer.stop();
        stream.put("key", "new");

        assertThat(consumer.read(2)).containsExactly("in the bad hour", "new");
    }

    @ConcurrentTest
    void anotherStreamIsNeverReadFromTheStoredPosition() {
        put(1, 1);
        consumer.read(1);
        consumer.stop();
        aws.kinesis().createStream("other", 1).put("key", "2");
        consumer.set("Stream Name", "other");

        consumer.runUntilLogged("stream/orders", "stream/other", "clear its state");

        assertThat(consumer.lines()).containsExactly("1");
    }

    @ConcurrentTest
    void damagedStateStopsTheReadingAndIsLeftAsItIs() throws IOException {
        put(1, 1);
        consumer.read(1);
        consumer.stop();
        Map<String, String> damaged = new HashMap<>(consumer.state());
        damaged.put(FIRST_SHARD, "aft");
        consumer.runner.getStateManager().setState(damaged, Scope.CLUSTER);

        consumer.runUntilLogged("damaged at the key", FIRST_SHARD);
        consumer.stop();

        assertThat(consumer.lines()).containsExactly("1");
        assertThat(consumer.state()).isEqualTo(damaged);
    }

    @ConcurrentTest
    void nothingIsReadWhileTheStateCannotBeWritten() {
        put(1, 1);
        consumer.runner.getStateManager().setFailOnStateSet(Scope.CLUSTER, true);

        consumer.runUntilLogged("Cannot store the checkpoints", "state provider");
        assertThat(aws.calls(Operation.GET_RECORDS)).isZero();

        consumer.runner.getStateManager().setFailOnStateSet(Scope.CLUSTER, false);
        assertThat(consumer.read(1)).containsExactly("1");
    }

    @ConcurrentTest
    void aMissingStreamIsNamedAndReadOnceItExists() {
        consumer.set("Stream Name", "later");
        aws.kinesis().setListPageSize(2);
        consumer.runUntilLogged("stream later", "ResourceNotFound", "'Region'");

        var later = aws.kinesis().createStream("later", 5);
        numbers(1, 50).forEach(number -> later.put(number, number));

        assertThat(consumer.read(50)).containsExactlyInAnyOrderElementsOf(numbers(1, 50));
    }

    @ConcurrentTest
    void verifyTriesEachPermissionAndChangesNothing() {
        assertThat(verify())
                .containsExactly(
                        "kinesis:DescribeStreamSummary SUCCESSFUL",
                        "kinesis:ListShards SUCCESSFUL",
                        "kinesis:GetShardIterator SUCCESSFUL",
                        "kinesis:GetRecords SUCCESSFUL",
                        "Starting position SUCCESSFUL");

        consumer.useFanOut();
        assertThat(verify()).contains("kinesis:RegisterStreamConsumer SKIPPED");
        assertThat(stream.consumers()).isEmpty();
        stream.registerConsumer("app");
        assertThat(verify()).contains("kinesis:SubscribeToShard SUCCESSFUL");

        aws.inject(Fault.fail(AwsError.ACCESS_DENIED).on(Operation.SUBSCRIBE_TO_SHARD));
        assertThat(verify()).contains("kinesis:SubscribeToShard FAILED");
        aws.inject(Fault.fail(AwsError.ACCESS_DENIED).on(Operation.LIST_SHARDS));
        assertThat(verify()).containsExactly("kinesis:ListShards FAILED");
        assertThat(consumer.state()).isEmpty();
    }

    @ConcurrentTest
    void anEndTimeBeforeTheStartTimeIsInvalid() {
        consumer.set("Initial Stream Position", "AT_TIMESTAMP");
        consumer.set("Stream Position Timestamp", "2026-06-02");
        consumer.set("Stream End Timestamp", "2026-06-03");
        consumer.runner.assertValid();

        consumer.set("Stream End Timestamp", "2026-06-01");
        consumer.runner.assertNotValid();
    }

    @ConcurrentTest
    void anArnMustBeInTheRegion() {
        consumer.set("Stream Name", "arn:aws:kinesis:eu-west-1:111122223333:stream/orders");
        consumer.runner.assertNotValid();

        consumer.set("Region", "use-custom-region");
        consumer.set("Custom Region", " eu-west-1 ");
        consumer.runner.assertValid();
    }

    private List<String> verify() {
        return Runs.verify(consumer.runner).stream()
                .map(step -> step.getVerificationStepName() + " " + step.getOutcome())
                .toList();
    }

    private void startWithoutData() {
        consumer.runUntil(() -> aws.calls(Operation.GET_RECORDS) > 0);
    }

    private void awaitHeartbeat() {
        Map<String, Long> before = consumer.ledger().heartbeats();
        await().until(() -> !consumer.ledger().heartbeats().equals(before));
    }
}
