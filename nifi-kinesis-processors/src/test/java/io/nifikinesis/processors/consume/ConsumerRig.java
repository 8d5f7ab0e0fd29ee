package io.nifikinesis.processors.consume;

import io.nifikinesis.processors.ConsumeKinesis;
import io.nifikinesis.shards.Ledger;
import io.nifikinesis.shards.LedgerFormat;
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
import java.util.stream.Stream;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.util.LogMessage;
import org.apache.nifi.util.MockComponentLog;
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
        runUntil(() -> Stream.concat(logged(runner.getLogger().getInfoMessages()).stream(), bulletins().stream())
                .anyMatch(message -> Arrays.stream(parts).allMatch(message::contains)));
    }

    void stop() {
        Runs.stop(runner);
    }

    List<String> lines() {
        return runner.getFlowFilesForRelationship("success").stream()
                .flatMap(flowFile -> flowFile.getContent().lines())
                .toList();
    }

    List<String> bulletins() {
        MockComponentLog log = runner.getLogger();
        return Stream.concat(logged(log.getWarnMessages()).stream(), logged(log.getErrorMessages()).stream())
                .toList();
    }

    /** Copies first, since other threads log meanwhile. */
    private static List<String> logged(List<LogMessage> messages) {
        return Arrays.stream(messages.toArray(new LogMessage[0]))
                .filter(message -> message != null)
                .map(LogMessage::getMsg)
                .toList();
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

    @Override
    public void close() {
        stop();
    }
}
