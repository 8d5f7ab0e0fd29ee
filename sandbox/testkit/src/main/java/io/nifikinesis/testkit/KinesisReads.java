package io.nifikinesis.testkit;

import com.google.common.base.Splitter;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** DescribeStream, ListShards, GetShardIterator and GetRecords. */
final class KinesisReads {
    static final int MAX_RECORDS = 10_000;

    private static final int MAX_DESCRIBED_SHARDS = 100;
    private static final int MAX_REPLY_BYTES = 10 * Shard.MIB;

    private final LocalKinesis kinesis;
    private final Conditions conditions;

    KinesisReads(LocalKinesis kinesis, Conditions conditions) {
        this.kinesis = kinesis;
        this.conditions = conditions;
    }

    Reply describeStream(Input input) {
        conditions.limitRate(Operation.DESCRIBE_STREAM, "account " + LocalAws.ACCOUNT, 10, AwsError.LIMIT_EXCEEDED);
        LocalStream stream = kinesis.named(input);
        String after = input.text("ExclusiveStartShardId", "");
        int limit = Math.min(input.number("Limit", MAX_DESCRIBED_SHARDS, 10_000), MAX_DESCRIBED_SHARDS);
        List<Shard> rest = stream.shards().stream()
                .filter(shard -> shard.id.compareTo(after) > 0)
                .toList();
        Reply shards = Reply.of(
                "Shards",
                rest.stream().limit(limit).map(Shard::describe).toList(),
                "HasMoreShards",
                rest.size() > limit);
        return Reply.of("StreamDescription", stream.description().and(shards));
    }

    Reply listShards(Input input) {
        Cursor cursor = input.has("NextToken") ? resumeListing(input) : startListing(input);
        LocalStream stream = kinesis.of(cursor);
        stream.requireServing(AwsError.RESOURCE_IN_USE);
        conditions.limitRate(Operation.LIST_SHARDS, stream.label(), 1000, AwsError.LIMIT_EXCEEDED);
        int limit = Math.min(input.number("MaxResults", 1000, 10_000), kinesis.listPageSize);
        List<Shard> all = stream.shards();
        List<Shard> rest = all.stream()
                .filter(shard -> shard.id.compareTo(cursor.shardId()) > 0)
                .filter(filter(cursor.filter(), all))
                .toList();
        List<Shard> page = rest.subList(0, Math.min(limit, rest.size()));
        return Reply.of(
                "Shards",
                page.stream().map(Shard::describe).toList(),
                "NextToken",
                page.size() == rest.size()
                        ? null
                        : Cursor.at(stream, page.getLast().id, 0, conditions.now(), cursor.filter())
                                .token());
    }

    private Cursor startListing(Input input) {
        String after = input.text("ExclusiveStartShardId", "");
        String filter = "FROM_TRIM_HORIZON";
        if (input.has("ShardFilter")) {
            Input given = input.structure("ShardFilter");
            filter = given.text("Type");
            if (filter.equals("AFTER_SHARD_ID")) {
                after = given.text("ShardId");
            } else if (filter.endsWith("_TIMESTAMP")) {
                filter += " " + given.epochMillis("Timestamp");
            }
        }
        return Cursor.at(kinesis.named(input), after, 0, conditions.now(), filter);
    }

    private Cursor resumeListing(Input input) {
        for (String member :
                List.of("StreamName", "StreamARN", "ShardFilter", "ExclusiveStartShardId", "StreamCreationTimestamp")) {
            if (input.has(member)) {
                throw AwsError.INVALID_ARGUMENT.with("NextToken and " + member + " cannot be provided together.");
            }
        }
        Cursor cursor = Cursor.parse(input.text("NextToken"));
        if (cursor.isExpired(conditions.now())) {
            throw AwsError.EXPIRED_NEXT_TOKEN.with("The pagination token has expired.");
        }
        return cursor;
    }

    /** @param filter a ShardFilter type, followed by its time if it has one */
    private static Predicate<Shard> filter(String filter, List<Shard> all) {
        List<String> parts = Splitter.on(' ').splitToList(filter);
        long time = parts.size() > 1 ? Long.parseLong(parts.getLast()) : 0;
        Set<String> listed = all.stream().map(shard -> shard.id).collect(Collectors.toSet());
        Predicate<Shard> oldest = shard -> Collections.disjoint(listed, shard.parents);
        return switch (parts.getFirst()) {
            case "FROM_TRIM_HORIZON", "AFTER_SHARD_ID" -> shard -> true;
            case "AT_TRIM_HORIZON" -> oldest;
            case "AT_LATEST" -> Shard::isOpen;
            case "FROM_TIMESTAMP" -> shard -> shard.wasOpenAtOrAfter(time);
            case "AT_TIMESTAMP" -> oldest.or(shard -> shard.created <= time).and(shard -> shard.wasOpenAtOrAfter(time));
            default -> throw AwsError.VALIDATION.with("Unknown ShardFilter type " + filter);
        };
    }

    Reply getShardIterator(Input input) {
        LocalStream stream = kinesis.named(input);
        stream.requireServing(AwsError.RESOURCE_NOT_FOUND);
        Shard shard = stream.shard(input.text("ShardId"));
        int position = shard.position(input, "ShardIteratorType", "StartingSequenceNumber", conditions.now());
        input.stopIfDryRun();
        conditions.limitRate(Operation.GET_SHARD_ITERATOR, shard.label, 5, AwsError.THROUGHPUT_EXCEEDED);
        return Reply.of(
                "ShardIterator",
                Cursor.at(stream, shard.id, position, conditions.now(), "").token());
    }

    Reply getRecords(Call call, Input input) {
        int limit = input.number("Limit", MAX_RECORDS, MAX_RECORDS);
        Cursor cursor = Cursor.parse(input.text("ShardIterator"));
        LocalStream stream = kinesis.of(cursor);
        stream.requireServing(AwsError.RESOURCE_NOT_FOUND);
        Shard shard = stream.shard(cursor.shardId());
        if (!input.has("StreamARN") && !stream.account().equals(LocalAws.ACCOUNT)) {
            throw AwsError.ACCESS_DENIED.with("GetRecords on another account's stream needs StreamARN.");
        }
        if (!input.text("StreamARN", cursor.streamArn()).equals(cursor.streamArn())) {
            throw AwsError.INVALID_ARGUMENT.with("StreamARN does not match the stream of the ShardIterator.");
        }
        long now = conditions.now();
        if (cursor.isExpired(now) || cursor.generation() != stream.iteratorGeneration.get()) {
            throw AwsError.EXPIRED_ITERATOR.with(
                    "Iterator expired. The iterator was created at time " + Instant.ofEpochMilli(cursor.issued()));
        }
        input.stopIfDryRun();
        boolean metered = conditions.quotas;
        if (metered && !(shard.readBytes.allows(0) && shard.readCalls.tryTake(1))) {
            throw AwsError.THROUGHPUT_EXCEEDED.with("Rate exceeded for " + shard.label + ".");
        }
        if (conditions.strike(Fault.Kind.FALSE_END, call) != null) {
            return Reply.of("Records", List.of());
        }
        Page page = stream.stallsAt(shard, cursor.position())
                ? new Page(shard, cursor.position(), List.of(), 0, LocalStream.RETENTION.toMillis(), null)
                : shard.read(
                        cursor.position(),
                        conditions.strike(Fault.Kind.EMPTY_REPLY, call) == null ? limit : 0,
                        MAX_REPLY_BYTES,
                        now);
        if (metered) {
            shard.readBytes.charge(page.bytes());
        }
        return page.reply(
                "NextShardIterator",
                Cursor.at(stream, shard.id, page.next(), now, "").token());
    }
}
