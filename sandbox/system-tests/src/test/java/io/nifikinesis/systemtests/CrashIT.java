package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Connection;
import io.nifikinesis.realnifi.FlowFile;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.systemtests.Samples.Message;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Isolated;

/** Two flows share one {@code kill -9} of NiFi: one in mid-stream, and one that has parked a row. */
@Isolated
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ExtendWith(SandboxExtension.class)
class CrashIT {
    private final List<String> earthquakes = Samples.earthquakes();
    private final List<Message> broken = new ArrayList<>();
    private final LocalSnowpipe snowpipe = LocalSnowpipe.start();
    private Pipeline reading;
    private LocalStream dlq;
    private Connection parkedRows;
    private long triesBeforeParking;

    @BeforeAll
    void killAndRestart(Sandbox sandbox) {
        LocalStream source = fillSource(sandbox);
        dlq = sandbox.stream(1);
        reading = Pipeline.toStream(sandbox, source, dlq.name(), Map.of());
        reading.consumer().set(Map.of("Max Records Per Request", "20"));
        // Reading waits for the row to be parked, and then cannot reach the end before the kill.
        Fault notYet = sandbox.aws().inject(Fault.hold().on(Operation.GET_RECORDS).stream(source.name()));
        Fault notAll = sandbox.aws()
                .inject(Fault.hang().on(Operation.GET_RECORDS).stream(source.name())
                        .after(70));
        parkARow(sandbox);
        notYet.remove();
        await("mid-stream").until(() -> reading.output().lines().size() >= 500);

        sandbox.node().kill();
        assertThat(reading.output().lines()).hasSizeLessThan(earthquakes.size());
        notAll.remove();
        sandbox.node().start();
    }

    @AfterAll
    void stopSnowpipe() {
        snowpipe.close();
    }

    @Test
    void noMessageAndNoDeadLetterIsLost() {
        await("every message").until(() -> Set.copyOf(reading.output().lines()).size() >= earthquakes.size());
        await("every dead letter").until(() -> Set.copyOf(Samples.contents(dlq)).size() >= broken.size());

        assertThat(Set.copyOf(reading.output().lines())).isEqualTo(Set.copyOf(earthquakes));
        assertThat(Set.copyOf(Samples.contents(dlq))).isEqualTo(Set.copyOf(broken));
    }

    @Test
    void withSnowflakeDownARowIsTriedFourTimesAndStaysParked() {
        assertThat(triesBeforeParking).isEqualTo(4);
        assertThat(parkedRows.flowFiles()).singleElement().satisfies((FlowFile row) -> {
            assertThat(Samples.parse(row.text()).path("raw_payload").asText()).isEqualTo("{\"cut\":");
            assertThat(row.attributes()).containsKeys("snowpipe.error.code", "snowpipe.error.message");
        });
    }

    private LocalStream fillSource(Sandbox sandbox) {
        LocalStream source = sandbox.stream(4);
        for (int i = 0; i < earthquakes.size(); i++) {
            source.put("key-" + i, earthquakes.get(i));
            if (i % 100 == 0) {
                Samples.broken(i).forEach(message -> source.put(message.key(), message.data()));
                broken.addAll(Samples.broken(i));
            }
        }
        return source;
    }

    private void parkARow(Sandbox sandbox) {
        snowpipe.createDeadLetterTable(LocalParameters.TABLE);
        snowpipe.faults().down(true);
        LocalStream source = sandbox.stream(1);
        source.put("key", "{\"cut\":");
        Pipeline parking = Pipeline.toSnowflake(sandbox, source, snowpipe);
        parking.hurryRetries();
        parking.publisher().set(Map.of("Channel Insert Timeout", "1 sec"));
        parkedRows = parking.flow().connection("Parked rows");
        sandbox.group().start();
        await("the parked row").until(() -> parkedRows.size() == 1);
        Processor publisher = parking.publisher();
        triesBeforeParking = publisher.counter("Rows Retried") + publisher.counter("Rows Failed");
    }
}
