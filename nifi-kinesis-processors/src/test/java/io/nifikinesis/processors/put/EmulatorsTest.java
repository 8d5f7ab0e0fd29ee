package io.nifikinesis.processors.put;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.testkit.Clients;
import io.nifikinesis.testkit.Emulator;
import io.nifikinesis.testkit.Runs;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import software.amazon.awssdk.services.firehose.FirehoseClient;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;

/** The publishers against services that others wrote. An open emulator turns CBOR off for the whole JVM. */
@Isolated
class EmulatorsTest {
    private static final List<String> LINES =
            PublisherRig.texts(600, i -> "{\"k\":\"klucz-ż%d\",\"n\":%d}".formatted(i % 100, i));

    @Test
    void kinesaliteStoresEachKeyInOrder() {
        try (Emulator kinesalite = Emulator.kinesalite()) {
            publishToStream(kinesalite);
        }
    }

    @Test
    void motoStoresEachKeyInOrderAndDeliversNdjsonToS3() throws Exception {
        try (Emulator moto = Emulator.moto();
                FirehoseClient firehose = Clients.local(FirehoseClient.builder(), moto.endpoint());
                PublisherRig rig = PublisherRig.firehose("JSON")
                        .set("Pack Records", "true")
                        .set("Endpoint Override URL", moto.endpoint().toString())) {
            publishToStream(moto);

            s3(moto, "PUT", "/delivered");
            firehose.createDeliveryStream(request -> request.deliveryStreamName("orders")
                    .extendedS3DestinationConfiguration(s3 ->
                            s3.bucketARN("arn:aws:s3:::delivered").roleARN("arn:aws:iam::123456789012:role/firehose")));
            rig.send("[" + String.join(",\n", LINES) + "]");

            StringBuilder objects = new StringBuilder();
            for (String key : Pattern.compile("<Key>(.*?)</Key>")
                    .matcher(s3(moto, "GET", "/delivered"))
                    .results()
                    .map(found -> found.group(1))
                    .toList()) {
                objects.append(s3(moto, "GET", "/delivered/" + key));
            }
            assertThat(objects.toString()).isEqualTo(String.join("\n", LINES) + "\n");
        }
    }

    private static void publishToStream(Emulator emulator) {
        String endpoint = emulator.endpoint().toString();
        try (KinesisClient kinesis = Clients.local(KinesisClient.builder(), emulator.endpoint());
                PublisherRig records = PublisherRig.records("JSON")
                        .set("Partition Key Field", "/k")
                        .set("Endpoint Override URL", endpoint);
                PublisherRig flowFiles = PublisherRig.flowFiles().set("Endpoint Override URL", endpoint)) {
            kinesis.createStream(request -> request.streamName("orders").shardCount(2));
            Runs.until(
                    records.runner,
                    () -> kinesis.describeStreamSummary(request -> request.streamName("orders"))
                            .streamDescriptionSummary()
                            .streamStatusAsString()
                            .equals("ACTIVE"));

            records.send(String.join("\n", LINES.subList(0, 300)));
            LINES.subList(300, 600).forEach(line -> flowFiles.enqueue(keyOf(line), line));
            flowFiles.enqueue("k".repeat(257), "refused");
            flowFiles.run();

            Map<String, List<String>> stored = new HashMap<>();
            kinesis.listShards(request -> request.streamName("orders")).shards().forEach(shard -> {
                String iterator = kinesis.getShardIterator(request -> request.streamName("orders")
                                .shardId(shard.shardId())
                                .shardIteratorType(ShardIteratorType.TRIM_HORIZON))
                        .shardIterator();
                kinesis.getRecords(request -> request.shardIterator(iterator))
                        .records()
                        .forEach(record -> stored.computeIfAbsent(record.partitionKey(), key -> new ArrayList<>())
                                .add(record.data().asUtf8String()));
            });
            assertThat(stored).isEqualTo(LINES.stream().collect(Collectors.groupingBy(EmulatorsTest::keyOf)));
            assertThat(flowFiles.contents("invalid")).containsExactly("refused");
        }
    }

    private static String keyOf(String line) {
        return line.substring(6, line.indexOf("\","));
    }

    /** Moto finds the service in the credential's scope, and checks no signature. */
    private static String s3(Emulator moto, String method, String path) throws Exception {
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            HttpResponse<String> response = http.send(
                    HttpRequest.newBuilder(moto.endpoint().resolve(path))
                            .method(method, HttpRequest.BodyPublishers.noBody())
                            .header(
                                    "Authorization",
                                    "AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/s3/aws4_request, SignedHeaders=host, Signature=0")
                            .build(),
                    HttpResponse.BodyHandlers.ofString(UTF_8));
            assertThat(response.statusCode()).isEqualTo(200);
            return response.body();
        }
    }
}
