package io.nifikinesis.processors.put;

import com.google.common.base.Strings;
import io.nifikinesis.processors.Attributes;
import io.nifikinesis.publish.PutOutcome.Stored;
import java.util.Objects;
import java.util.function.Function;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.flowfile.FlowFile;
import org.jspecify.annotations.Nullable;

/** Tells which FlowFiles are dead letters: those that have a reason, their own or the processor's. */
record DeadLetters(@Nullable String fallbackReason) {

    static DeadLetters of(Target target, PropertyContext context) {
        return new DeadLetters(
                target == Target.STREAM
                        ? Strings.emptyToNull(context.getProperty(PutProperties.FALLBACK_REASON)
                                .getValue())
                        : null);
    }

    boolean include(FlowFile flowFile) {
        return reason(flowFile) != null;
    }

    private @Nullable String reason(FlowFile flowFile) {
        String own = flowFile.getAttribute(Attributes.RECORD_ERROR_MESSAGE);
        return own != null ? own : fallbackReason;
    }

    /** Only the bytes and the key reach the stream, so this is what ties the new record to its reason and origin. */
    String provenance(FlowFile flowFile, Stored stored) {
        Function<String, String> attribute = name -> Objects.toString(flowFile.getAttribute(name), "unknown");
        return "Dead letter stored as %s%s. Origin: stream %s, shard %s, sequence number %s, subsequence number %s. Reason: %s"
                .formatted(
                        stored.id(),
                        stored.shardId() == null ? "" : " in " + stored.shardId(),
                        attribute.apply(Attributes.STREAM_NAME),
                        attribute.apply(Attributes.SHARD_ID),
                        attribute.apply(Attributes.LAST_SEQUENCE_NUMBER),
                        attribute.apply(Attributes.LAST_SUBSEQUENCE_NUMBER),
                        reason(flowFile));
    }
}
