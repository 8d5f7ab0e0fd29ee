package io.nifikinesis.demo;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.util.Objects.requireNonNull;

import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.LocalStream;
import java.util.List;
import java.util.Map;

/** Dead letters go to a second stream, bare. Their reasons are in NiFi's provenance. */
final class StreamRoute implements Route {
    private final LocalStream stream;

    StreamRoute(LocalStream stream) {
        this.stream = stream;
    }

    @Override
    public String flow() {
        return "dlq-to-stream";
    }

    @Override
    public Map<String, String> parameters() {
        return Map.of("DLQ Stream", stream.name());
    }

    @Override
    public int delivered() {
        return Math.toIntExact(stream.recordCount());
    }

    @Override
    public List<String> parkingLots() {
        return List.of("Parked messages");
    }

    @Override
    public List<DeadLetter> deadLetters(Group flow) {
        Processor publisher = flow.processor("Send dead letters");
        Map<String, String> reasons = Patience.await("NiFi to index its provenance")
                .until(() -> reasonsByKey(publisher), found -> found.size() >= delivered());
        return stream.records().stream()
                .map(record -> {
                    String key = requireNonNull(record.partitionKey());
                    return new DeadLetter(key, record.data(), List.of(requireNonNull(reasons.get(key))));
                })
                .toList();
    }

    @Override
    public void replay(Stage stage, String target) {
        Group replay = stage.upload(
                "replay-from-stream",
                parameters(),
                Map.of(
                        "Target Stream", target,
                        "Replay Start", stream.created().toString(),
                        "Replay End", stage.aws().now().plusMillis(1).toString()));
        replay.start();
        replay.awaitBulletin("Finished");
    }

    private Map<String, String> reasonsByKey(Processor publisher) {
        return publisher.events("SEND", delivered()).stream()
                .map(Processor.ProvenanceEvent::attributes)
                .collect(toImmutableMap(
                        attributes -> requireNonNull(attributes.get("aws.kinesis.partition.key")),
                        attributes -> requireNonNull(attributes.get("record.error.message")),
                        (first, repeat) -> first));
    }
}
