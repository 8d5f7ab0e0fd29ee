package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.systemtests.Samples.Message;
import io.nifikinesis.testkit.Clients;
import io.nifikinesis.testkit.Emulator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.Resources;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.PutRecordsRequestEntry;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;
import software.amazon.awssdk.services.kinesis.model.StreamStatus;

/** The main job against a Kinesis that somebody else wrote. It has its own NiFi, with the SDK's CBOR switched off. */
@ResourceLock(Resources.SYSTEM_PROPERTIES)
class KinesaliteIT {

    @Test
    void goodMessagesComeOutAndBrokenOnesReachTheDeadLetterStream() {
        List<String> earthquakes = Samples.earthquakes();
        List<Message> broken = Samples.broken(1);
        Launch launch = Launch.in(SharedServers.TARGET.resolve("nifi-without-cbor"))
                .quickStart()
                .jvmFlags("-Daws.cborEnabled=false");
        try (Emulator kinesalite = Emulator.kinesalite();
                KinesisClient kinesis = Clients.local(KinesisClient.builder(), kinesalite.endpoint());
                Node node = Node.start(launch)) {
            create(kinesis, "source", 4);
            create(kinesis, "dlq", 1);
            List<PutRecordsRequestEntry> entries = new ArrayList<>();
            earthquakes.forEach(event -> entries.add(entry("key-" + entries.size(), SdkBytes.fromUtf8String(event))));
            broken.forEach(message -> entries.add(800, entry(message.key(), SdkBytes.fromByteArray(message.data()))));
            put(kinesis, entries.subList(0, 1000));
            // kinesalite ends the parent without naming its children.
            kinesis.splitShard(split -> split.streamName("source")
                    .shardToSplit("shardId-000000000000")
                    .newStartingHashKey(BigInteger.TWO.pow(125).toString()));
            awaitActive(kinesis, "source");
            put(kinesis, entries.subList(1000, entries.size()));

            Group root = node.api().root();
            Group flow = root.upload(
                    Checkout.flow("dlq-to-stream"),
                    LocalParameters.kinesis(
                            kinesalite.endpoint(), Map.of("Source Stream", "source", "DLQ Stream", "dlq")));
            Capture output = root.addCapture(node.home().resolve("output"));
            root.connect(flow.outputPort("Messages"), output);
            root.start();

            await("every message")
                    .until(() -> output.lines().size() >= earthquakes.size()
                            && deadLetters(kinesis).size() >= broken.size());
            assertThat(output.lines().stream().sorted())
                    .isEqualTo(earthquakes.stream().sorted().toList());
            assertThat(deadLetters(kinesis)).containsExactlyInAnyOrderElementsOf(broken);
        }
    }

    private static void create(KinesisClient kinesis, String name, int shards) {
        kinesis.createStream(create -> create.streamName(name).shardCount(shards));
        awaitActive(kinesis, name);
    }

    private static void put(KinesisClient kinesis, List<PutRecordsRequestEntry> entries) {
        Lists.partition(entries, 500)
                .forEach(batch ->
                        kinesis.putRecords(put -> put.streamName("source").records(batch)));
    }

    private static void awaitActive(KinesisClient kinesis, String name) {
        await(name + " to be active")
                .until(() -> kinesis.describeStreamSummary(describe -> describe.streamName(name))
                                .streamDescriptionSummary()
                                .streamStatus()
                        == StreamStatus.ACTIVE);
    }

    private static PutRecordsRequestEntry entry(String key, SdkBytes data) {
        return PutRecordsRequestEntry.builder().partitionKey(key).data(data).build();
    }

    private static List<Message> deadLetters(KinesisClient kinesis) {
        String iterator = kinesis.getShardIterator(get -> get.streamName("dlq")
                        .shardId("shardId-000000000000")
                        .shardIteratorType(ShardIteratorType.TRIM_HORIZON))
                .shardIterator();
        return kinesis.getRecords(get -> get.shardIterator(iterator)).records().stream()
                .map(record -> new Message(record.partitionKey(), record.data().asByteArray()))
                .toList();
    }
}
