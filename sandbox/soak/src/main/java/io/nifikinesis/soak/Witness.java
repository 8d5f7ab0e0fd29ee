package io.nifikinesis.soak;

import com.google.common.base.Splitter;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.FlowFile;
import io.nifikinesis.soak.Evidence.Copy;
import io.nifikinesis.soak.Evidence.Episode;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StoredRecord;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.utils.BinaryUtils;
import software.amazon.kinesis.retrieval.AggregatorUtil;
import software.amazon.kinesis.retrieval.KinesisClientRecord;

/** Collects the evidence from the two streams and the captures' files. */
final class Witness {

    private Witness() {}

    static Evidence collect(Stage stage, List<Message> sent, List<Episode> episodes) {
        return new Evidence(
                sent,
                messages(stage.source),
                deliveries(stage.delivered),
                stage.deadLetters.records().stream()
                        .map(record ->
                                new Copy(Message.content(record.data()), record.partitionKey(), record.arrival()))
                        .toList(),
                stage.retried.flowFiles().stream().flatMap(Witness::lines).collect(Collectors.toSet()),
                episodes);
    }

    private static List<Copy> messages(LocalStream stream) {
        return stream.records().stream().flatMap(Witness::members).toList();
    }

    private static Stream<Copy> members(StoredRecord record) {
        KinesisClientRecord whole = KinesisClientRecord.builder()
                .sequenceNumber(record.sequenceNumber())
                .partitionKey(record.partitionKey())
                .data(ByteBuffer.wrap(record.data()))
                .build();
        return new AggregatorUtil()
                .deaggregate(List.of(whole)).stream()
                        .map(member -> new Copy(
                                Message.content(BinaryUtils.copyBytesFrom(member.data())),
                                member.partitionKey(),
                                record.arrival()));
    }

    /**
     * In the order in which the consumer made the FlowFiles, since those of a dead node arrive only once it is back. A
     * FlowFile that the capture saw both before and after a crash counts once.
     */
    private static List<Copy> deliveries(Capture capture) {
        Set<String> seen = new HashSet<>();
        return capture.arrivals().stream()
                .filter(arrival -> seen.add(arrival.flowFile().attribute("uuid")))
                .sorted(Comparator.comparing(Capture.Arrival::created))
                .flatMap(arrival -> lines(arrival.flowFile()).map(line -> new Copy(line, null, arrival.created())))
                .toList();
    }

    private static Stream<String> lines(FlowFile flowFile) {
        return Splitter.on('\n').omitEmptyStrings().splitToStream(Message.content(flowFile.content()));
    }
}
