package io.nifikinesis.shards;

import io.nifikinesis.aws.StreamRef;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A table to import from, the stream that is looked for in it, and what both kinds of table have in common. */
record ImportTable(String name, StreamRef stream, Instant streamCreated) {

    private static final Pattern SEQUENCE_NUMBER = Pattern.compile("0|[1-9]\\d{0,128}");

    static @Nullable String text(Map<String, AttributeValue> row, String attribute) {
        AttributeValue value = row.get(attribute);
        return value == null ? null : value.s();
    }

    String sequenceNumber(String shardId, @Nullable String mark) {
        if (mark == null || !SEQUENCE_NUMBER.matcher(mark).matches()) {
            throw damaged(shardId);
        }
        return mark;
    }

    UnusableStateException damaged(String shardId) {
        return refusal("the row of " + shardId + " holds no valid checkpoint. Repair the row.");
    }

    UnusableStateException fromEarlierStream() {
        return refusal("its rows are for another stream of that name, not the one created at " + streamCreated + ".");
    }

    UnusableStateException refusal(String reasonAndRemedy) {
        return new UnusableStateException("""
                Cannot import checkpoints for stream %s from table %s: %s Nothing has been read. To start without the \
                table, set 'Import Checkpoints From' to NONE and 'Initial Stream Position' to AT_TIMESTAMP, with a time \
                just before the last message that the old consumer handled.""".formatted(stream.name(), name, reasonAndRemedy));
    }
}
