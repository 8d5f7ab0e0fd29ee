package io.nifikinesis.fetch;

import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.shards.Position;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.StartingPosition;

/** Reads a shard with GetRecords. The client must have {@link PolledReply#INTERCEPTOR}. */
final class Poller implements ShardSource {

    private static final long FIRST_GUESS_BYTES = 1024 * 1024;
    private static final long LEAST_GUESS_BYTES = 16 * 1024;

    private final KinesisClient kinesis;
    private final StreamRef stream;
    private final String shardId;
    private final int limit;
    private final PollPace pace = new PollPace(System.nanoTime());
    private long expectedBytes = FIRST_GUESS_BYTES;
    private @Nullable String iterator;

    Poller(KinesisClient kinesis, StreamRef stream, String shardId, int limit) {
        this.kinesis = kinesis;
        this.stream = stream;
        this.shardId = shardId;
        this.limit = limit;
    }

    @Override
    public Page next(Position from, Budget.Claim claim) throws InterruptedException {
        Thread.sleep(pace.untilNextCall(System.nanoTime()));
        claim.expect(expectedBytes);
        if (iterator == null) {
            iterator = open(from);
        }
        long calledAt = System.nanoTime();
        PolledReply reply = getRecords(claim);
        Page page = reply.page();
        iterator = page.nextIterator();

        long bytes = page.chargedBytes();
        pace.replied(
                calledAt,
                reply.answeredAt(),
                bytes,
                !page.records().isEmpty(),
                page.millisBehind() > 0 || page.records().size() == limit);
        expectedBytes = Math.max(
                LEAST_GUESS_BYTES,
                bytes + 2L * Page.RECORD_OVERHEAD * page.records().size());
        return page;
    }

    private String open(Position from) {
        StartingPosition start = ShardSource.startingPosition(from);
        return kinesis.getShardIterator(request -> request.streamName(stream.nameUnlessArn())
                        .streamARN(stream.arn())
                        .shardId(shardId)
                        .shardIteratorType(start.type())
                        .startingSequenceNumber(start.sequenceNumber())
                        .timestamp(start.timestamp()))
                .shardIterator();
    }

    private PolledReply getRecords(Budget.Claim claim) {
        PolledReply reply = new PolledReply(claim);
        try {
            kinesis.getRecords(request -> request.shardIterator(iterator)
                    .streamARN(stream.arn())
                    .limit(limit)
                    .overrideConfiguration(reply::attachTo));
        } catch (SdkException e) {
            if (AwsFailure.of(e).kind() == AwsFailure.Kind.THROTTLED) {
                pace.throttled(System.nanoTime());
            }
            throw e;
        }
        return reply;
    }

    @Override
    public void close() {
        iterator = null;
    }

    @Override
    public String action() {
        return iterator == null ? "kinesis:GetShardIterator" : "kinesis:GetRecords";
    }
}
