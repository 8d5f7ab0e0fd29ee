package io.nifikinesis.testkit;

import java.util.List;

/** Leads each operation to the code that answers it. */
final class Operations {
    private static final int MAX_SHARDS = 20_000;

    private final LocalKinesis kinesis;
    private final LocalFirehose firehose;
    private final Conditions conditions;
    private final KinesisWrites writes;
    private final KinesisReads reads;
    private final KinesisFanOut fanOut;

    Operations(LocalKinesis kinesis, LocalFirehose firehose, Conditions conditions) {
        this.kinesis = kinesis;
        this.firehose = firehose;
        this.conditions = conditions;
        this.writes = new KinesisWrites(conditions);
        this.reads = new KinesisReads(kinesis, conditions);
        this.fanOut = new KinesisFanOut(kinesis, conditions);
    }

    /** What a request is aimed at, whether or not that exists. */
    static Call describe(Operation operation, Input input) {
        if (input.has("ShardIterator")) {
            Cursor cursor = Cursor.parse(input.text("ShardIterator"));
            return new Call(operation, LocalKinesis.nameIn(cursor.streamArn()), cursor.shardId(), List.of());
        }
        String arn = input.has("NextToken")
                ? Cursor.parse(input.text("NextToken")).streamArn()
                : input.text("StreamARN", input.text("ConsumerARN", ""));
        String name =
                input.text(operation.isFirehose() ? "DeliveryStreamName" : "StreamName", LocalKinesis.nameIn(arn));
        return new Call(operation, name, input.text("ShardId", ""), input.entries());
    }

    Subscription subscribe(Call call, Input input) {
        return fanOut.subscribe(call, input);
    }

    Reply answer(Call call, Input input) {
        return switch (call.operation()) {
            case CREATE_STREAM ->
                done(() -> kinesis.createStream(call.stream(), input.number("ShardCount", 4, MAX_SHARDS))
                        .setMaxRecordSizeKiB(Math.max(1024, input.number("MaxRecordSizeInKiB", 1024, 10240))));
            case DELETE_STREAM ->
                done(() -> kinesis.deleteStream(kinesis.named(input).arn()));
            case DESCRIBE_STREAM_SUMMARY -> {
                conditions.limitRate(call.operation(), "account " + LocalAws.ACCOUNT, 20, AwsError.LIMIT_EXCEEDED);
                yield Reply.of("StreamDescriptionSummary", kinesis.named(input).summary());
            }
            case SPLIT_SHARD ->
                done(() -> kinesis.named(input)
                        .split(
                                input.text("ShardToSplit"),
                                HashKeys.parse(input.text("NewStartingHashKey"), "newStartingHashKey")));
            case MERGE_SHARDS ->
                done(() -> kinesis.named(input).merge(input.text("ShardToMerge"), input.text("AdjacentShardToMerge")));
            case DESCRIBE_STREAM -> reads.describeStream(input);
            case LIST_SHARDS -> reads.listShards(input);
            case GET_SHARD_ITERATOR -> reads.getShardIterator(input);
            case GET_RECORDS -> reads.getRecords(call, input);
            case PUT_RECORD -> writes.putRecord(kinesis.named(input), call, input);
            case PUT_RECORDS -> writes.putRecords(kinesis.named(input), call, input);
            case REGISTER_STREAM_CONSUMER -> fanOut.register(input);
            case DESCRIBE_STREAM_CONSUMER -> fanOut.describe(input);
            case DEREGISTER_STREAM_CONSUMER -> fanOut.deregister(input);
            case LIST_STREAM_CONSUMERS -> fanOut.list(input);
            case SUBSCRIBE_TO_SHARD -> throw AwsError.UNKNOWN_OPERATION.with("SubscribeToShard needs HTTP/2.");
            case CREATE_DELIVERY_STREAM ->
                Reply.of(
                        "DeliveryStreamARN",
                        firehose.createDeliveryStream(call.stream()).arn());
            case DELETE_DELIVERY_STREAM -> done(() -> firehose.deleteDeliveryStream(call.stream()));
            case DESCRIBE_DELIVERY_STREAM -> firehose.describe(call);
            case PUT_RECORD_BATCH -> firehose.putRecordBatch(call);
        };
    }

    private static Reply done(Runnable action) {
        action.run();
        return Reply.EMPTY;
    }
}
