package io.nifikinesis.testkit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The local Kinesis Data Streams service: its streams, and the settings that they share. */
public final class LocalKinesis {
    private static final Pattern NAME = Pattern.compile("[a-zA-Z0-9_.-]{1,128}");
    private static final Pattern ARN = Pattern.compile("arn:aws[^:]*:kinesis:[^:]*:(\\d{12}):stream/([^/\\s]+)");

    volatile int listPageSize = 1000;
    volatile Duration consumerActivation = Duration.ofMillis(100);
    volatile Duration subscriptionLifetime = Duration.ofMinutes(5);
    volatile Duration resubscribeInterval = Duration.ofSeconds(5);
    volatile Duration idleEventInterval = Duration.ofSeconds(5);

    private final Conditions conditions;
    private final Map<String, LocalStream> streamsByArn = new ConcurrentHashMap<>();
    private final Map<String, Instant> lastCreated = new ConcurrentHashMap<>();

    LocalKinesis(Conditions conditions) {
        this.conditions = conditions;
    }

    @CanIgnoreReturnValue
    public LocalStream createStream(String name, int shards) {
        return createStream(LocalAws.ACCOUNT, name, shards);
    }

    /** A stream in another account than {@link LocalAws#ACCOUNT} can be reached only by its ARN. */
    @CanIgnoreReturnValue
    public LocalStream createStream(String account, String name, int shards) {
        checkArgument(shards > 0, "A stream needs at least one shard");
        validateName(name, "streamName");
        String arn = LocalStream.arn(account, name);
        // On AWS, deleting a stream takes long enough that its successor has a later creation time.
        Instant now = Instant.ofEpochMilli(conditions.now()).truncatedTo(ChronoUnit.SECONDS);
        Instant created = lastCreated.merge(arn, now, (last, next) -> next.isAfter(last) ? next : last.plusSeconds(1));
        LocalStream stream = new LocalStream(account, name, shards, created, conditions);
        if (streamsByArn.putIfAbsent(arn, stream) != null) {
            throw AwsError.RESOURCE_IN_USE.with("Stream " + name + " under account " + account + " already exists.");
        }
        return stream;
    }

    public void deleteStream(String nameOrArn) {
        LocalStream stream = stream(nameOrArn);
        streamsByArn.remove(stream.arn());
        stream.delete();
    }

    public LocalStream stream(String nameOrArn) {
        String arn = nameOrArn.startsWith("arn:") ? nameOrArn : LocalStream.arn(LocalAws.ACCOUNT, nameOrArn);
        LocalStream stream = streamsByArn.get(arn);
        if (stream == null) {
            Matcher parts = ARN.matcher(arn);
            Refusal.validate(parts.matches(), "streamARN", "satisfy regular expression pattern: " + ARN);
            throw AwsError.RESOURCE_NOT_FOUND.with(
                    "Stream " + parts.group(2) + " under account " + parts.group(1) + " not found.");
        }
        return stream;
    }

    public List<LocalStream> streams() {
        return List.copyOf(streamsByArn.values());
    }

    /** Makes ListShards pages shorter than AWS's 1,000. */
    public void setListPageSize(int shards) {
        checkArgument(shards >= 1 && shards <= 1000, "A page holds 1 to 1000 shards, not %s", shards);
        listPageSize = shards;
    }

    /** How long a new consumer is CREATING; 100 ms unless set. */
    public void setConsumerActivation(Duration duration) {
        consumerActivation = duration;
    }

    /** How long a subscription lasts; 5 minutes unless set. Under 5 s, also {@link #setResubscribeInterval}. */
    public void setSubscriptionLifetime(Duration duration) {
        subscriptionLifetime = duration;
    }

    /** How long after a subscription starts another one to its shard is refused; 5 s unless set. */
    public void setResubscribeInterval(Duration duration) {
        resubscribeInterval = duration;
    }

    /** How often an idle subscription sends an empty event; 5 s unless set. */
    public void setIdleEventInterval(Duration duration) {
        idleEventInterval = duration;
    }

    /** The stream that a request names by StreamARN, StreamName or both. */
    LocalStream named(Input input) {
        if (input.has("StreamName")) {
            validateName(input.text("StreamName"), "streamName");
        } else if (!input.has("StreamARN")) {
            throw AwsError.INVALID_ARGUMENT.with("Either StreamName or StreamARN should be provided.");
        }
        if (!input.has("StreamARN")) {
            return stream(input.text("StreamName"));
        }
        String arn = input.text("StreamARN");
        Refusal.validate(arn.startsWith("arn:"), "streamARN", "satisfy regular expression pattern: " + ARN);
        LocalStream stream = stream(arn);
        if (!input.text("StreamName", stream.name()).equals(stream.name())) {
            throw AwsError.INVALID_ARGUMENT.with("StreamName and StreamARN name different streams.");
        }
        return stream;
    }

    /** The stream that a cursor was made for, unless it has been deleted since. */
    LocalStream of(Cursor cursor) {
        LocalStream stream = stream(cursor.streamArn());
        if (stream.incarnation() != cursor.incarnation()) {
            throw AwsError.RESOURCE_NOT_FOUND.with(
                    "Shard " + cursor.shardId() + " in " + stream.label() + " does not exist");
        }
        return stream;
    }

    /** The stream's name in a stream or consumer ARN. */
    static String nameIn(String arn) {
        Matcher parts = ARN.matcher(arn);
        return parts.lookingAt() ? parts.group(2) : "";
    }

    static void validateName(String name, String member) {
        Refusal.validate(NAME.matcher(name).matches(), member, "satisfy regular expression pattern: " + NAME);
    }
}
