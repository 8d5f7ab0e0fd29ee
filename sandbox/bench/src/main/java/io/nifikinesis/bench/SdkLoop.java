package io.nifikinesis.bench;

import io.nifikinesis.testkit.Clients;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.GetRecordsRequest;
import software.amazon.awssdk.services.kinesis.model.GetRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.Shard;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;

/** The SDK's GetRecords in a loop, one thread a shard, with no pause while there is data. */
public final class SdkLoop {
    private static final Duration IDLE = Duration.ofMillis(200);

    private SdkLoop() {}

    public static void main(String[] arguments) {
        BareReader reader = BareReader.of(arguments);
        KinesisClient kinesis = Clients.local(
                KinesisClient.builder().httpClientBuilder(Apache5HttpClient.builder()), reader.endpoint());
        for (Shard shard :
                kinesis.listShards(list -> list.streamName(reader.stream())).shards()) {
            Thread.ofPlatform().start(() -> read(reader, kinesis, shard.shardId()));
        }
    }

    private static void read(BareReader reader, KinesisClient kinesis, String shardId) {
        String iterator = kinesis.getShardIterator(from -> from.streamName(reader.stream())
                        .shardId(shardId)
                        .shardIteratorType(ShardIteratorType.TRIM_HORIZON))
                .shardIterator();
        while (iterator != null) {
            GetRecordsResponse reply = kinesis.getRecords(
                    GetRecordsRequest.builder().shardIterator(iterator).build());
            if (reply.records().isEmpty()) {
                LockSupport.parkNanos(IDLE.toNanos());
            } else {
                reader.count(
                        reply.records().size(),
                        reply.records().stream()
                                .mapToLong(record -> record.data().asByteArrayUnsafe().length)
                                .sum());
            }
            iterator = reply.nextShardIterator();
        }
    }
}
