package io.nifikinesis.deadletter;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a row. The first four are those of Openflow's dead-letter table. */
enum Column {
    ERROR_MESSAGE,
    FAILURE_TIMESTAMP,
    RAW_PAYLOAD,
    STRUCTURED_PAYLOAD,
    FORMAT_VERSION,
    SOURCE_STREAM,
    SHARD_ID,
    PARTITION_KEY,
    SEQUENCE_NUMBER,
    SUBSEQUENCE_NUMBER,
    ARRIVAL_TIMESTAMP;

    static final int VERSION = 1;

    private static final Map<String, Column> BY_KEY = Maps.uniqueIndex(List.of(values()), Column::key);

    private final String key = Ascii.toLowerCase(name());

    String key() {
        return key;
    }

    /** In any letter case, and also behind the byte order mark of a CSV file. Null for a column that is not ours. */
    static @Nullable Column named(String name) {
        return BY_KEY.get(Ascii.toLowerCase(name.replace("\uFEFF", "").strip()));
    }
}
