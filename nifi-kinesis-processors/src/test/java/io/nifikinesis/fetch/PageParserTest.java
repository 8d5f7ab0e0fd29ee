package io.nifikinesis.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.nifikinesis.aws.AwsClients;
import io.nifikinesis.aws.AwsSettings;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.StreamRecord;
import io.nifikinesis.shards.Position;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StaticCredentialsService;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;

class PageParserTest {
    private final Budget budget = new Budget(1L << 30);

    @Test
    void pollingAndFanOutReadTheSameRecordsAsTheSdk() throws Exception {
        try (LocalAws aws = LocalAws.start();
                AwsClients clients = new AwsClients(new AwsSettings(
                        LocalAws.REGION,
                        aws.endpoint(),
                        null,
                        Duration.ofSeconds(10),
                        new StaticCredentialsService().getAwsCredentialsProvider()))) {
            LocalStream stream = aws.kinesis().createStream("orders", 1);
            String shardId = stream.shardIds().getFirst();
            Random random = new Random(1);
            for (int size : new int[] {0, 1, 23, 24, 255, 256, 7999, 8001, 65_536, 1_000_000}) {
                byte[] data = new byte[size];
                random.nextBytes(data);
                stream.put("é \"鍵\" 🔑 " + size, data);
            }
            KinesisClient kinesis = clients.kinesis(PolledReply.INTERCEPTOR);
            String iterator = kinesis.getShardIterator(request -> request.streamName("orders")
                            .shardId(shardId)
                            .shardIteratorType(ShardIteratorType.TRIM_HORIZON))
                    .shardIterator();
            List<StreamRecord> bySdk = kinesis.getRecords(request -> request.shardIterator(iterator)).records().stream()
                    .map(record -> new StreamRecord(
                            Bytes.of(record.data().asByteArray()),
                            record.partitionKey(),
                            record.sequenceNumber(),
                            record.approximateArrivalTimestamp().toEpochMilli()))
                    .toList();
            assertThat(bySdk).hasSize(10);

            for (ShardSource source : List.of(
                    new Poller(kinesis, StreamRef.parse("orders"), shardId, 100),
                    new ShardSubscription(
                            clients.kinesisStreaming(65_536, PushedReply.INTERCEPTOR),
                            new FanOutConsumer(kinesis, stream.arn(), stream.registerConsumer("app")),
                            shardId,
                            Duration.ofSeconds(10)))) {
                assertThat(source.next(Position.OLDEST, budget.claim()).records())
                        .isEqualTo(bySdk);
                source.close();
            }
        }
    }

    @Test
    void nullsAndUnknownFieldsAreTolerated() throws Exception {
        assertThat(parse("""
                {"New":{"Records":[1]},"Records":[{"Data":"","PartitionKey":null,"SequenceNumber":"7","New":[{}],
                 "ApproximateArrivalTimestamp":1.796119200123E9}],"NextShardIterator":null,"ChildShards":[]}"""))
                .isEqualTo(new Page(
                        List.of(new StreamRecord(Bytes.of(new byte[0]), null, "7", 1796119200123L)),
                        null,
                        null,
                        0,
                        false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "[]", "{\"Records\":[]", "{\"Records\":[{\"Data\":\"\"}]}", "<html>"})
    void aDamagedReplyIsNeverTakenForTheEndOfAShard(String reply) {
        assertThatIOException().isThrownBy(() -> parse(reply));
    }

    private Page parse(String json) throws IOException, InterruptedException {
        return PageParser.parse(PageParser.JSON.createParser(json), budget.claim());
    }
}
