package io.nifikinesis.testkit;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** PutRecord and PutRecords. */
final class KinesisWrites {
    private static final int MAX_ENTRIES = 500;
    private static final int MAX_CALL_BYTES = 10 * Shard.MIB;
    private static final int MAX_KEY_LENGTH = 256;

    private final Conditions conditions;

    KinesisWrites(Conditions conditions) {
        this.conditions = conditions;
    }

    Reply putRecord(LocalStream stream, Call call, Input input) {
        stream.requireServing(AwsError.RESOURCE_NOT_FOUND);
        Refusal.validate(call.entries().size() == 1, "data", "not be null");
        PutEntry entry = call.entries().getFirst();
        int size = validate(stream, entry, "");
        input.stopIfDryRun();
        return switch (store(stream, call, entry, size)) {
            case Stored stored -> stored;
            case Rejected rejected -> throw rejected.error.with(rejected.reason);
        };
    }

    Reply putRecords(LocalStream stream, Call call, Input input) {
        stream.requireServing(AwsError.RESOURCE_NOT_FOUND);
        List<PutEntry> entries = call.entries();
        Refusal.validate(
                !entries.isEmpty() && entries.size() <= MAX_ENTRIES,
                "records",
                "have length between 1 and " + MAX_ENTRIES);
        int[] sizes = new int[entries.size()];
        long total = 0;
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = validate(stream, entries.get(i), "records." + (i + 1) + ".member.");
            total += sizes[i];
        }
        if (total > MAX_CALL_BYTES) {
            throw AwsError.INVALID_ARGUMENT.with("Records size exceeds 10 MB limit");
        }
        input.stopIfDryRun();
        List<Outcome> outcomes = new ArrayList<>(sizes.length);
        for (int i = 0; i < sizes.length; i++) {
            outcomes.add(store(stream, call, entries.get(i), sizes[i]));
        }
        return Reply.of(
                "FailedRecordCount",
                outcomes.stream().filter(Rejected.class::isInstance).count(),
                "Records",
                outcomes);
    }

    /** Returns the entry's size. */
    @CanIgnoreReturnValue
    static int validate(LocalStream stream, PutEntry entry, String path) {
        String key = entry.partitionKey();
        if (key == null ? stream.needsKeys() : key.isEmpty() || key.codePointCount(0, key.length()) > MAX_KEY_LENGTH) {
            throw Refusal.invalid(path + "partitionKey", "have length between 1 and " + MAX_KEY_LENGTH);
        }
        String hashKey = entry.explicitHashKey();
        if (hashKey != null) {
            HashKeys.parse(hashKey, path + "explicitHashKey");
        }
        int size = entry.size();
        if (size > stream.maxRecordBytes()) {
            throw Refusal.invalid(path + "data", "have length less than or equal to " + stream.maxRecordBytes());
        }
        return size;
    }

    private Outcome store(LocalStream stream, Call call, PutEntry entry, int size) {
        Shard shard = stream.route(entry);
        AwsError error = conditions.rejection(call, shard.id, entry);
        if (error == null && conditions.quotas && !shard.withinWriteQuota(size)) {
            error = AwsError.THROUGHPUT_EXCEEDED;
        }
        if (error != null) {
            conditions.rejectedEntries.increment();
            return new Rejected(
                    error,
                    error == AwsError.THROUGHPUT_EXCEEDED
                            ? "Rate exceeded for " + shard.label + "."
                            : "Internal service failure.");
        }
        String number = shard.append(new Shard.Slot(entry.partitionKey(), entry.data(), conditions.now(), size));
        if (number == null) {
            return store(stream, call, entry, size);
        }
        conditions.acceptedEntries.increment();
        return new Stored(shard.id, number);
    }

    private sealed interface Outcome extends Reply {}

    private record Stored(String shardId, String sequenceNumber) implements Outcome {
        @Override
        public void writeFields(JsonGenerator out) throws IOException {
            out.writeStringField("SequenceNumber", sequenceNumber);
            out.writeStringField("ShardId", shardId);
        }
    }

    private record Rejected(AwsError error, String reason) implements Outcome {
        @Override
        public void writeFields(JsonGenerator out) throws IOException {
            out.writeStringField("ErrorCode", error.entryCode());
            out.writeStringField("ErrorMessage", reason);
        }
    }
}
