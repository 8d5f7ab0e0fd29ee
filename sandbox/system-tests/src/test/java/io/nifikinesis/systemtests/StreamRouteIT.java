package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.nifikinesis.realnifi.Processor.ProvenanceEvent;
import io.nifikinesis.systemtests.Samples.Message;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StoredRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** dlq-to-stream.json, while all goes well with the dead-letter stream. */
@ExtendWith(SandboxExtension.class)
class StreamRouteIT {
    private final List<String> earthquakes = Samples.earthquakes();

    @Test
    void eventsComeOutOnceAndByteForByteAcrossAStopAndStart(Sandbox sandbox) {
        LocalStream source = sandbox.stream(4);
        LocalStream dlq = sandbox.stream(1);
        Pipeline pipeline = Pipeline.toStream(sandbox, source, dlq.name(), Map.of());
        publish(source, earthquakes.subList(0, 1000));
        sandbox.group().start();
        await("the first events").until(() -> !pipeline.output().lines().isEmpty());

        pipeline.flow().stop();
        publish(source, earthquakes.subList(1000, earthquakes.size()));
        pipeline.flow().start();

        await("all events").until(() -> pipeline.output().lines().size() >= 1707);
        assertThat(drained(sandbox, pipeline).stream().sorted())
                .isEqualTo(earthquakes.stream().sorted().toList());
        assertThat(dlq.records()).isEmpty();
    }

    @Test
    void eventsComeOutOnceAsRecords(Sandbox sandbox) {
        LocalStream source = sandbox.stream(4);
        LocalStream dlq = sandbox.stream(1);
        Pipeline pipeline = Pipeline.toStream(sandbox, source, dlq.name(), Map.of("Processing Strategy", "RECORD"));
        publish(source, earthquakes);
        sandbox.group().start();

        await("all events").until(() -> pipeline.output().lines().size() >= 1707);
        assertThat(drained(sandbox, pipeline).stream().map(Samples::parse))
                .containsExactlyInAnyOrderElementsOf(
                        earthquakes.stream().map(Samples::parse).toList());
        assertThat(dlq.records()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"JSON", "RECORD"})
    void eachBrokenMessageGoesAloneAndItsNeighboursKeepTheirOwn(String strategy, Sandbox sandbox) {
        LocalStream source = sandbox.stream(1);
        LocalStream dlq = sandbox.stream(1);
        List<Message> broken = Samples.broken(1);
        List<Tuple> expected = new ArrayList<>();
        for (Message message : broken) {
            // The two halves of one object stay side by side, where joining them would give valid JSON.
            if (!message.key().startsWith("second-half")) {
                String value = "{\"before\":\"" + message.key() + "\"}";
                expected.add(row(source.put("before " + message.key(), value), value));
            }
            source.put(message.key(), message.data());
        }
        StoredRecord three = source.put("three", "{\"n\":1}{\"n\":\"007\"}\n{\"m\":2.5}");
        expected.addAll(List.of(row(three, "{\"n\":1}"), row(three, "{\"n\":\"007\"}"), row(three, "{\"m\":2.5}")));
        Pipeline pipeline = Pipeline.toStream(
                sandbox, source, dlq.name(), Map.of("Processing Strategy", strategy, "Output Strategy", "USE_WRAPPER"));
        sandbox.group().start();

        await("all messages")
                .until(() -> pipeline.output().lines().size() >= expected.size() && dlq.recordCount() >= broken.size());
        assertThat(drained(sandbox, pipeline))
                .map(Samples::parse)
                .extracting(
                        record -> record.at("/kinesisMetadata/partitionKey").asText(),
                        record -> record.at("/kinesisMetadata/sequenceNumber").asText(),
                        record -> record.path("value").toString())
                .containsExactlyElementsOf(expected);
        assertThat(Samples.contents(dlq)).containsExactlyInAnyOrderElementsOf(broken);
    }

    @Test
    void provenanceTiesADeadLettersReasonAndOriginToItsNewSequenceNumber(Sandbox sandbox) {
        LocalStream source = sandbox.stream(1);
        LocalStream dlq = sandbox.stream(1);
        StoredRecord original = source.put("key", "{\"cut\":");
        Pipeline pipeline = Pipeline.toStream(sandbox, source, dlq.name(), Map.of());
        sandbox.group().start();

        ProvenanceEvent sent = await("the event")
                .until(() -> pipeline.publisher().events("SEND", 1), events -> !events.isEmpty())
                .getFirst();
        assertThat(sent.details())
                .contains(
                        dlq.records().getFirst().sequenceNumber(),
                        source.name(),
                        original.shardId(),
                        original.sequenceNumber(),
                        sent.attributes().get("record.error.message"));
        assertThat(pipeline.publisher().counter("Dead Letters Delivered")).isEqualTo(1);
    }

    private static void publish(LocalStream stream, List<String> events) {
        events.forEach(event -> stream.put(Samples.parse(event).path("id").asText(), event));
    }

    private static Tuple row(StoredRecord message, String value) {
        return tuple(message.partitionKey(), message.sequenceNumber(), value);
    }

    /** The output once nothing more can come, so that a repeat would show. */
    private static List<String> drained(Sandbox sandbox, Pipeline pipeline) {
        pipeline.consumer().stop();
        await("empty queues").until(() -> sandbox.group().queued() == 0);
        return pipeline.output().lines();
    }
}
