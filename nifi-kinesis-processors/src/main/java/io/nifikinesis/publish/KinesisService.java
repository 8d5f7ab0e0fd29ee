package io.nifikinesis.publish;

import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.StreamCalls;
import io.nifikinesis.aws.StreamRef;
import java.math.BigInteger;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.PutRecordsRequestEntry;
import software.amazon.awssdk.services.kinesis.model.PutRecordsResultEntry;
import software.amazon.awssdk.services.kinesis.model.RecordDistributionStrategy;
import software.amazon.awssdk.services.kinesis.model.Shard;
import software.amazon.awssdk.services.kinesis.model.StreamDescriptionSummary;

/** Kinesis Data Streams. */
public final class KinesisService implements Service {

    /** The most that any stream takes in a record or a call, keys included. */
    public static final int MAX_BYTES = 10 * 1024 * 1024;

    private static final int DEFAULT_RECORD_KIB = 1024;

    private final KinesisClient client;

    public KinesisService(KinesisClient client) {
        this.client = client;
    }

    @Override
    public String putAction() {
        return "kinesis:PutRecords";
    }

    @Override
    public boolean hasKeys() {
        return true;
    }

    @Override
    public int maxCallBytes() {
        return MAX_BYTES;
    }

    @Override
    public StreamFacts describe(StreamRef stream) {
        StreamDescriptionSummary summary;
        try {
            summary = summary(stream);
        } catch (RuntimeException e) {
            AwsFailure failure = AwsFailure.of(e);
            boolean reachable = failure.kind() == AwsFailure.Kind.DENIED || failure.kind() == AwsFailure.Kind.THROTTLED;
            return new StreamFacts(
                    DEFAULT_RECORD_KIB * 1024,
                    arn -> mayHaveArn(stream, arn),
                    false,
                    reachable ? shardsIfListed(stream) : ShardMap.NONE,
                    failure);
        }
        boolean placedByKey = summary.recordDistributionStrategy() != RecordDistributionStrategy.AUTO;
        return new StreamFacts(
                maxRecordBytes(summary),
                summary.streamARN()::equals,
                placedByKey,
                placedByKey ? shardsIfListed(stream) : ShardMap.NONE,
                null);
    }

    public StreamDescriptionSummary summary(StreamRef stream) {
        return StreamCalls.describe(client, stream).streamDescriptionSummary();
    }

    public static int maxRecordBytes(StreamDescriptionSummary summary) {
        return Objects.requireNonNullElse(summary.maxRecordSizeInKiB(), DEFAULT_RECORD_KIB) * 1024;
    }

    private boolean mayHaveArn(StreamRef stream, String arn) {
        return stream.arn() != null
                ? arn.equals(stream.arn())
                : arn.endsWith(":stream/" + stream.name())
                        && arn.contains(
                                ":" + client.serviceClientConfiguration().region() + ":");
    }

    private ShardMap shardsIfListed(StreamRef stream) {
        try {
            return shards(stream);
        } catch (RuntimeException e) {
            // Backoff alone then does the pacing.
            return ShardMap.NONE;
        }
    }

    public ShardMap shards(StreamRef stream) {
        NavigableMap<BigInteger, String> open = new TreeMap<>();
        for (Shard shard : StreamCalls.list(client, stream)) {
            if (shard.sequenceNumberRange().endingSequenceNumber() == null) {
                open.put(new BigInteger(shard.hashKeyRange().startingHashKey()), shard.shardId());
            }
        }
        return new ShardMap(open);
    }

    @Override
    public List<Answer> put(StreamRef stream, List<WireRecord> records) {
        List<PutRecordsRequestEntry> entries = records.stream()
                .map(put -> PutRecordsRequestEntry.builder()
                        .partitionKey(put.key())
                        .data(put.sdkBytes())
                        .build())
                .toList();
        return client
                .putRecords(request -> request.streamName(stream.nameUnlessArn())
                        .streamARN(stream.arn())
                        .records(entries))
                .records()
                .stream()
                .map(KinesisService::answer)
                .toList();
    }

    private static Answer answer(PutRecordsResultEntry result) {
        return result.errorCode() == null
                ? new PutOutcome.Stored(result.shardId(), Objects.requireNonNull(result.sequenceNumber()))
                : new Answer.Rejected(AwsFailure.ofEntry(result.errorCode(), result.errorMessage()));
    }
}
