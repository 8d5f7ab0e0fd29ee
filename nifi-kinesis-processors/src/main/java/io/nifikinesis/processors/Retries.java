package io.nifikinesis.processors;

import com.google.common.primitives.Ints;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.Relationship;

/** NiFi's own retry of a relationship. */
public final class Retries {

    private Retries() {}

    /** Whether a FlowFile that goes to this relationship now will come back for another try. */
    public static Predicate<FlowFile> remain(ProcessContext context, String processorId, Relationship relationship) {
        int retries = context.isRelationshipRetried(relationship) ? context.getRetryCount() : 0;
        // NiFi keeps this attribute while it retries.
        String attribute = "retryCount." + processorId;
        return flowFile -> {
            Integer soFar = Ints.tryParse(Objects.toString(flowFile.getAttribute(attribute), ""));
            return Objects.requireNonNullElse(soFar, 0) < retries;
        };
    }
}
