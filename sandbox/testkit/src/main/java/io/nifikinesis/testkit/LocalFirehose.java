package io.nifikinesis.testkit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The local Firehose service. Its quotas are those of the largest regions. */
public final class LocalFirehose {
    private static final Pattern NAME = Pattern.compile("[a-zA-Z0-9_.-]{1,64}");
    private static final int MAX_ENTRIES = 500;
    private static final int MAX_RECORD_BYTES = 1_024_000;
    private static final int MAX_CALL_BYTES = 4 * Shard.MIB;

    private final Conditions conditions;
    private final Map<String, LocalDeliveryStream> streams = new ConcurrentHashMap<>();

    LocalFirehose(Conditions conditions) {
        this.conditions = conditions;
    }

    @CanIgnoreReturnValue
    public LocalDeliveryStream createDeliveryStream(String name) {
        LocalDeliveryStream stream = new LocalDeliveryStream(validated(name));
        if (streams.putIfAbsent(name, stream) != null) {
            throw AwsError.RESOURCE_IN_USE.with(
                    "Firehose " + name + " under account " + LocalAws.ACCOUNT + " already exists.");
        }
        return stream;
    }

    public void deleteDeliveryStream(String name) {
        streams.remove(deliveryStream(name).name());
    }

    public LocalDeliveryStream deliveryStream(String name) {
        LocalDeliveryStream stream = streams.get(validated(name));
        if (stream == null) {
            throw AwsError.RESOURCE_NOT_FOUND.with(
                    "Firehose " + name + " not found under account " + LocalAws.ACCOUNT + ".");
        }
        return stream;
    }

    public List<LocalDeliveryStream> deliveryStreams() {
        return List.copyOf(streams.values());
    }

    private static String validated(String name) {
        Refusal.validate(
                NAME.matcher(name).matches(), "deliveryStreamName", "satisfy regular expression pattern: " + NAME);
        return name;
    }

    Reply describe(Call call) {
        conditions.limitRate(call.operation(), "account " + LocalAws.ACCOUNT, 5, AwsError.THROTTLING);
        return Reply.of(
                "DeliveryStreamDescription", deliveryStream(call.stream()).describe());
    }

    Reply putRecordBatch(Call call) {
        validate(call.entries());
        LocalDeliveryStream stream = deliveryStream(call.stream());
        if (stream.hasKinesisSource()) {
            throw AwsError.INVALID_ARGUMENT.with(
                    "This operation is not permitted on KinesisStreamAsSource delivery stream type.");
        }
        conditions.limitRate(call.operation(), stream.arn(), 2000, AwsError.SERVICE_UNAVAILABLE);
        List<Reply> responses = new ArrayList<>();
        int failed = 0;
        for (PutEntry entry : call.entries()) {
            AwsError error = conditions.rejection(call, "", entry);
            if (error == null && conditions.quotas && !stream.withinQuota(entry.data().length)) {
                error = AwsError.SERVICE_UNAVAILABLE;
            }
            if (error == null) {
                responses.add(Reply.of("RecordId", stream.append(entry.data())));
            } else {
                failed++;
                responses.add(Reply.of(
                        "ErrorCode",
                        error.entryCode(),
                        "ErrorMessage",
                        error == AwsError.SERVICE_UNAVAILABLE ? "Slow down." : "Internal service failure."));
            }
        }
        conditions.acceptedEntries.add((long) responses.size() - failed);
        conditions.rejectedEntries.add(failed);
        return Reply.of("FailedPutCount", failed, "Encrypted", false, "RequestResponses", responses);
    }

    private static void validate(List<PutEntry> entries) {
        Refusal.validate(
                !entries.isEmpty() && entries.size() <= MAX_ENTRIES,
                "records",
                "have length between 1 and " + MAX_ENTRIES);
        long total = 0;
        for (int i = 0; i < entries.size(); i++) {
            int size = entries.get(i).data().length;
            if (size > MAX_RECORD_BYTES) {
                throw Refusal.invalid(
                        "records." + (i + 1) + ".member.data", "have length less than or equal to " + MAX_RECORD_BYTES);
            }
            total += size;
        }
        if (total > MAX_CALL_BYTES) {
            throw AwsError.INVALID_ARGUMENT.with("Records size exceeds 4 MB limit");
        }
    }
}
