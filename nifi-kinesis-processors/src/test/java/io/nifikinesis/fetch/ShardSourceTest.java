package io.nifikinesis.fetch;

import static io.nifikinesis.aws.LocalClients.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifikinesis.aws.AwsClients;
import io.nifikinesis.aws.LocalClients;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.StreamRecord;
import io.nifikinesis.shards.Position;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;

class ShardSourceTest {

    @Test
    void pollingAndFanOutReadTheSameRecordsAsTheSdk() throws Exception {
        try (LocalAws aws = LocalAws.start();
                AwsClients clients = LocalClients.of(aws.endpoint())) {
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
                            TIMEOUT))) {
                assertThat(source.next(Position.OLDEST, new Budget(1L << 30).claim())
                                .records())
                        .isEqualTo(bySdk);
                source.close();
            }
        }
    }

    /** An interrupt is all that tells a reader that its shard has moved. One that missed it would read on for ever. */
    @Test
    void anInterruptThatLandsInsideTheSdkStillEndsTheReading() {
        ExecutionInterceptor interrupter = new ExecutionInterceptor() {
            @Override
            public void beforeExecution(Context.BeforeExecution context, ExecutionAttributes attributes) {
                Thread.currentThread().interrupt();
            }
        };
        try (LocalAws aws = LocalAws.start();
                AwsClients clients = LocalClients.of(aws.endpoint())) {
            LocalStream stream = aws.kinesis().createStream("orders", 1);
            ShardSubscription subscription = new ShardSubscription(
                    clients.kinesisStreaming(65_536, interrupter),
                    new FanOutConsumer(clients.kinesis(), stream.arn(), stream.registerConsumer("app")),
                    stream.shardIds().getFirst(),
                    TIMEOUT);

            assertThatThrownBy(() -> subscription.next(Position.OLDEST, new Budget(1 << 20).claim()))
                    .isInstanceOf(InterruptedException.class);
        }
    }
}
