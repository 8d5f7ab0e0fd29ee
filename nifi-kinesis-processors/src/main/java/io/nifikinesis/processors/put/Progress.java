package io.nifikinesis.processors.put;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.nifikinesis.aws.StreamRef;
import java.util.BitSet;
import org.apache.nifi.flowfile.FlowFile;
import org.jspecify.annotations.Nullable;

/** Remembers which messages of a half-sent FlowFile are stored, so that its next try skips them. Lost when NiFi ends. */
final class Progress {

    private static final int MAX_FLOW_FILES = 20_000;

    /** The fingerprint covers the first {@code items}: under other settings they may be other messages. */
    record Mark(StreamRef stream, BitSet stored, int items, long fingerprint) {}

    private final Cache<String, Mark> marks =
            CacheBuilder.newBuilder().maximumSize(MAX_FLOW_FILES).build();

    void remember(FlowFile flowFile, Mark mark) {
        marks.put(flowFile.getAttribute("uuid"), mark);
    }

    @Nullable
    Mark take(FlowFile flowFile, StreamRef stream) {
        Mark mark = marks.asMap().remove(flowFile.getAttribute("uuid"));
        return mark != null && mark.stream().equals(stream) ? mark : null;
    }
}
