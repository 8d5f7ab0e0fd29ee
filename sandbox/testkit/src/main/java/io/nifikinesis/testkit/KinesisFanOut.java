package io.nifikinesis.testkit;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The calls on fan-out consumers, and the start of a subscription. */
final class KinesisFanOut {
    private static final Pattern CONSUMER_ARN = Pattern.compile("(arn:.+)/consumer/([a-zA-Z0-9_.-]+):\\d+");
    private static final int MAX_CONSUMERS = 20;
    private static final int MAX_CREATING = 5;

    private final LocalKinesis kinesis;
    private final Conditions conditions;

    KinesisFanOut(LocalKinesis kinesis, Conditions conditions) {
        this.kinesis = kinesis;
        this.conditions = conditions;
    }

    Reply register(Input input) {
        LocalStream stream = streamByArn(input);
        String name = input.text("ConsumerName");
        LocalKinesis.validateName(name, "consumerName");
        conditions.limitRate(
                Operation.REGISTER_STREAM_CONSUMER, "account " + stream.account(), 5, AwsError.LIMIT_EXCEEDED);
        long creating = stream.registered.values().stream()
                .filter(consumer -> !consumer.isActive())
                .count();
        if (!stream.registered.containsKey(name)
                && (stream.registered.size() >= MAX_CONSUMERS || creating >= MAX_CREATING)) {
            throw AwsError.LIMIT_EXCEEDED.with("The " + stream.label() + " has reached its limit of " + MAX_CONSUMERS
                    + " consumers, or of " + MAX_CREATING + " being created.");
        }
        return Reply.of(
                "Consumer", stream.register(name, kinesis.consumerActivation).describe());
    }

    Reply describe(Input input) {
        StreamConsumer consumer = consumer(input);
        conditions.limitRate(Operation.DESCRIBE_STREAM_CONSUMER, consumer.stream.label(), 20, AwsError.LIMIT_EXCEEDED);
        return Reply.of("ConsumerDescription", consumer.describe());
    }

    Reply deregister(Input input) {
        StreamConsumer consumer = consumer(input);
        conditions.limitRate(Operation.DEREGISTER_STREAM_CONSUMER, consumer.stream.label(), 5, AwsError.LIMIT_EXCEEDED);
        consumer.stream.deregisterConsumer(consumer.name);
        return Reply.EMPTY;
    }

    /** A stream's 20 consumers always fit AWS's default page of 100, so this reply is never paged. */
    Reply list(Input input) {
        LocalStream stream = streamByArn(input);
        conditions.limitRate(Operation.LIST_STREAM_CONSUMERS, stream.label(), 5, AwsError.LIMIT_EXCEEDED);
        return Reply.of(
                "Consumers",
                stream.registered.values().stream()
                        .map(StreamConsumer::describe)
                        .toList());
    }

    Subscription subscribe(Call call, Input input) {
        StreamConsumer consumer = byArn(input.text("ConsumerARN"));
        Shard shard = consumer.stream.shard(input.text("ShardId"));
        if (!consumer.isActive()) {
            throw AwsError.RESOURCE_IN_USE.with("Consumer " + consumer.arn + " is not ACTIVE.");
        }
        int position = shard.position(input.structure("StartingPosition"), "Type", "SequenceNumber", conditions.now());
        input.stopIfDryRun();
        conditions.limitRate(
                Operation.SUBSCRIBE_TO_SHARD, shard.id + " of " + consumer.arn, 1, AwsError.LIMIT_EXCEEDED);
        Subscription subscription = new Subscription(kinesis, conditions, call, consumer, shard, position);
        consumer.latest.merge(shard.id, subscription, (earlier, later) -> {
            if (earlier.age().compareTo(kinesis.resubscribeInterval) < 0) {
                throw AwsError.RESOURCE_IN_USE.with(
                        "Another active subscription exists for this consumer: " + consumer.arn + " and " + shard.id);
            }
            return later;
        });
        return subscription;
    }

    private LocalStream streamByArn(Input input) {
        Refusal.validate(input.has("StreamARN"), "streamARN", "not be null");
        return kinesis.named(input);
    }

    private StreamConsumer consumer(Input input) {
        if (input.has("ConsumerARN")) {
            return byArn(input.text("ConsumerARN"));
        }
        if (!input.has("StreamARN") || !input.has("ConsumerName")) {
            throw AwsError.INVALID_ARGUMENT.with("Specify ConsumerARN, or both StreamARN and ConsumerName.");
        }
        return byName(kinesis.named(input), input.text("ConsumerName"));
    }

    private StreamConsumer byArn(String arn) {
        Matcher parts = CONSUMER_ARN.matcher(arn);
        Refusal.validate(parts.matches(), "consumerARN", "satisfy regular expression pattern: " + CONSUMER_ARN);
        StreamConsumer consumer = byName(kinesis.stream(parts.group(1)), parts.group(2));
        if (!consumer.arn.equals(arn)) {
            throw AwsError.RESOURCE_NOT_FOUND.with("Consumer " + arn + " not found.");
        }
        return consumer;
    }

    private static StreamConsumer byName(LocalStream stream, String name) {
        StreamConsumer consumer = stream.registered.get(name);
        if (consumer == null) {
            throw AwsError.RESOURCE_NOT_FOUND.with("Consumer " + name + " under " + stream.label() + " not found.");
        }
        return consumer;
    }
}
