package io.nifikinesis.testkit.contract;

import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.GetRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.GetShardIteratorRequest;
import software.amazon.awssdk.services.kinesis.model.PutRecordResponse;
import software.amazon.awssdk.services.kinesis.model.PutRecordsRequestEntry;
import software.amazon.awssdk.services.kinesis.model.PutRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.Record;
import software.amazon.awssdk.services.kinesis.model.Shard;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;
import software.amazon.awssdk.services.kinesis.model.StreamDescriptionSummary;
import software.amazon.awssdk.services.kinesis.model.StreamStatus;

/** A stream that is made, used and deleted through the API alone, with the patience that AWS needs. */
final class RemoteStream implements AutoCloseable {
    static final String FIRST = "shardId-000000000000";
    static final String SECOND = "shardId-000000000001";

    final String name = "nifi-kinesis-contract-" + UUID.randomUUID();

    private final KinesisClient client;

    RemoteStream(KinesisClient client, int shards) {
        this.client = client;
        client.createStream(create -> create.streamName(name).shardCount(shards));
    }

    static void waitUntil(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval((count, last) -> Duration.ofMillis(Math.min(1_000, 10L * count * count)))
                .atMost(Duration.ofSeconds(System.getProperty(Target.ENDPOINT_PROPERTY) == null ? 10 : 120))
                .until(condition);
    }

    static PutRecordsRequestEntry entry(String key, byte[] data) {
        return PutRecordsRequestEntry.builder()
                .partitionKey(key)
                .data(SdkBytes.fromByteArray(data))
                .build();
    }

    void awaitActive() {
        waitUntil(() -> summary().streamStatus() == StreamStatus.ACTIVE);
    }

    StreamDescriptionSummary summary() {
        return client.describeStreamSummary(describe -> describe.streamName(name))
                .streamDescriptionSummary();
    }

    List<Shard> shards() {
        return client.listShards(list -> list.streamName(name)).shards();
    }

    @CanIgnoreReturnValue
    PutRecordResponse put(String key, String text) {
        return client.putRecord(put -> put.streamName(name).partitionKey(key).data(SdkBytes.fromUtf8String(text)));
    }

    @CanIgnoreReturnValue
    PutRecordsResponse put(List<PutRecordsRequestEntry> entries) {
        return client.putRecords(put -> put.streamName(name).records(entries));
    }

    void split(String shardId, String at) {
        client.splitShard(split -> split.streamName(name).shardToSplit(shardId).newStartingHashKey(at));
        awaitActive();
    }

    void merge(String shardId, String adjacent) {
        client.mergeShards(merge -> merge.streamName(name).shardToMerge(shardId).adjacentShardToMerge(adjacent));
        awaitActive();
    }

    String iterator(ShardIteratorType type) {
        return iterator(type, request -> {});
    }

    /** An iterator on the first shard, unless the request is changed. */
    @CanIgnoreReturnValue
    String iterator(ShardIteratorType type, Consumer<GetShardIteratorRequest.Builder> change) {
        return client.getShardIterator(request ->
                        change.accept(request.streamName(name).shardId(FIRST).shardIteratorType(type)))
                .shardIterator();
    }

    /** Reads on until at least this many records have come, since empty replies can precede them. */
    List<Record> read(String iterator, int count) {
        List<Record> records = new ArrayList<>();
        String[] next = {iterator};
        waitUntil(() -> {
            GetRecordsResponse reply = client.getRecords(get -> get.shardIterator(next[0]));
            next[0] = reply.nextShardIterator();
            records.addAll(reply.records());
            return records.size() >= count;
        });
        return records;
    }

    List<String> readText(String iterator, int count) {
        return read(iterator, count).stream()
                .map(record -> record.data().asUtf8String())
                .toList();
    }

    /** The reply that ends the first shard, or the last of a few if none does. */
    GetRecordsResponse lastReply() {
        GetRecordsResponse[] reply = {
            GetRecordsResponse.builder()
                    .nextShardIterator(iterator(ShardIteratorType.TRIM_HORIZON))
                    .build()
        };
        int[] calls = {0};
        waitUntil(() -> {
            reply[0] = client.getRecords(get -> get.shardIterator(reply[0].nextShardIterator()));
            return reply[0].nextShardIterator() == null || ++calls[0] == 6;
        });
        return reply[0];
    }

    @Override
    public void close() {
        awaitActive();
        client.deleteStream(delete -> delete.streamName(name).enforceConsumerDeletion(true));
    }
}
