package io.nifikinesis.deadletter;

import com.google.common.primitives.Longs;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Where a message came from, as far as that is known. */
public record Origin(
        @Nullable String stream,
        @Nullable String shard,
        @Nullable String key,
        @Nullable String sequence,
        @Nullable Long subsequence,
        @Nullable Instant arrival) {

    private static final Instant YEAR_10000 = Instant.parse("+10000-01-01T00:00:00Z");

    /** A number or time that cannot be read counts as unknown, since it must not cost us the dead letter. */
    public static Origin parse(
            @Nullable String stream,
            @Nullable String shard,
            @Nullable String key,
            @Nullable String sequence,
            @Nullable String subsequence,
            @Nullable String arrival) {
        return new Origin(
                stream,
                shard,
                key,
                sequence,
                subsequence == null ? null : Longs.tryParse(subsequence),
                arrival == null ? null : time(arrival));
    }

    /** Whether it names exactly one message. */
    boolean isComplete() {
        return stream != null && shard != null && sequence != null && subsequence != null;
    }

    /** For one of several values in a message, which must not pass for a copy of its equal neighbour. */
    Origin ofPart() {
        return new Origin(stream, shard, key, sequence, null, arrival);
    }

    /** From epoch milliseconds, or from ISO 8601 with an offset. */
    private static @Nullable Instant time(String text) {
        try {
            Long millis = Longs.tryParse(text);
            Instant time = millis == null ? OffsetDateTime.parse(text).toInstant() : Instant.ofEpochMilli(millis);
            return time.isBefore(Instant.EPOCH) || !time.isBefore(YEAR_10000) ? null : time;
        } catch (DateTimeParseException e) {
            return null;
        }
    }
}
