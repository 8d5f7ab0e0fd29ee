package io.nifikinesis.processors.consume;

import io.nifikinesis.Results;
import io.nifikinesis.processors.ConsumeKinesis;
import io.nifikinesis.shards.Checkpoint;
import io.nifikinesis.shards.Lease;
import io.nifikinesis.shards.Ledger;
import io.nifikinesis.shards.LedgerFormat;
import io.nifikinesis.shards.Position;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.StaticCredentialsService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** ConsumeKinesis under a TestRunner, reading the stream "orders" as lines. */
final class ConsumerRig implements AutoCloseable {
    final TestRunner runner = TestRunners.newTestRunner(ConsumeKinesis.class);
    final StaticCredentialsService credentials;

    ConsumerRig(LocalAws aws) {
        credentials = Runs.connect(runner, aws);
        set("Stream Name", "orders");
        set("Processing Strategy", "LINE_DELIMITED");
    }

    static List<String> numbers(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(String::valueOf).toList();
    }

    void set(String property, String value) {
        runner.setProperty(property, value);
    }

    void useFanOut() {
        set("Consumer Type", "ENHANCED_FAN_OUT");
        set("Application Name", "app");
    }

    void runUntil(BooleanSupplier condition) {
        Runs.until(runner, condition);
    }

    /** Runs until there are this many messages in all, and returns them. */
    List<String> read(int count) {
        runUntil(() -> lines().size() >= count);
        return lines();
    }

    void runUntilLogged(String... parts) {
        runUntil(() -> Results.logged(runner).stream()
                .anyMatch(message -> Arrays.stream(parts).allMatch(message::contains)));
    }

    void stop() {
        Runs.stop(runner);
    }

    List<String> lines() {
        return Results.lines(runner, "success");
    }

    List<String> bulletins() {
        return Results.bulletins(runner);
    }

    Map<String, String> state() {
        try {
            return runner.getStateManager().getState(Scope.CLUSTER).toMap();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Ledger ledger() {
        return LedgerFormat.read(state());
    }

    /** Stores a shard's checkpoint as if it had been taken at another time. */
    void setCheckpointTime(String shardId, long asOfMillis) throws IOException {
        Ledger ledger = ledger();
        Position position = ledger.lease(shardId).checkpoint().position();
        ledger.leases().put(shardId, new Lease(new Checkpoint(position, asOfMillis), null));
        runner.getStateManager().setState(LedgerFormat.write(ledger), Scope.CLUSTER);
    }

    @Override
    public void close() {
        stop();
    }
}
