package io.nifikinesis.processors.put;

import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.processors.Attributes;
import io.nifikinesis.publish.PutOutcome.Invalid;
import io.nifikinesis.publish.PutOutcome.Stored;
import io.nifikinesis.publish.PutOutcome.Unsent;
import io.nifikinesis.publish.Shipment;
import io.nifikinesis.publish.Shipment.Fate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.jspecify.annotations.Nullable;

/** Transfers the FlowFiles of one commit, with attributes, provenance, counters and a bulletin for each kind of error. */
final class Router {

    private record Trouble(StreamRef stream, Relationship relationship, String code) {}

    private record Tally(String firstReason, int messages) {
        Tally plus(Tally other) {
            return new Tally(firstReason, messages + other.messages);
        }
    }

    private final ProcessSession session;
    private final Target target;
    private final DeadLetters deadLetters;
    private final ComponentLog log;
    private final Predicate<FlowFile> isRetriedByNiFi;
    private final Map<String, Integer> counts = new HashMap<>();
    private final Map<Trouble, Tally> troubles = new LinkedHashMap<>();

    Router(
            ProcessSession session,
            Target target,
            DeadLetters deadLetters,
            ComponentLog log,
            Predicate<FlowFile> isRetriedByNiFi) {
        this.session = session;
        this.target = target;
        this.deadLetters = deadLetters;
        this.log = log;
        this.isRetriedByNiFi = isRetriedByNiFi;
    }

    ProcessSession session() {
        return session;
    }

    /** A FlowFile that was one message. */
    void stored(FlowFile flowFile, StreamRef stream, Stored stored) {
        String shardId = stored.shardId();
        String details = deadLetters.include(flowFile) ? deadLetters.provenance(flowFile, stored) : null;
        succeed(
                flowFile,
                stream,
                1,
                shardId == null
                        ? Map.of(target.idAttribute, stored.id())
                        : Map.of(target.idAttribute, stored.id(), Attributes.SHARD_ID, shardId),
                details);
    }

    /** A FlowFile that holds the shipment's messages of one fate. */
    void part(FlowFile flowFile, Shipment shipment, Fate fate, Map<String, String> attributes) {
        Unsent reason = shipment.reason(fate);
        if (reason == null) {
            succeed(flowFile, shipment.stream(), shipment.count(fate), attributes, shipment.count(fate) + " messages");
        } else {
            unsent(flowFile, shipment.stream(), reason, shipment.count(fate), attributes);
        }
    }

    private void succeed(
            FlowFile flowFile,
            StreamRef stream,
            int messages,
            Map<String, String> attributes,
            @Nullable String details) {
        FlowFile sent = session.putAllAttributes(flowFile, attributes);
        if (sent.getAttribute(target.codeAttribute) != null) {
            sent = session.removeAllAttributes(sent, Set.of(target.codeAttribute, target.messageAttribute));
        }
        sent(sent, stream, messages, details);
        session.transfer(sent, AbstractPutProcessor.SUCCESS);
    }

    /** Records that this many of the FlowFile's messages were stored. */
    void sent(FlowFile flowFile, StreamRef stream, int messages, @Nullable String details) {
        if (messages > 0) {
            session.getProvenanceReporter().send(flowFile, target.scheme + "://" + stream, details, -1, false);
            count(flowFile, "Messages Sent", "Dead Letters Delivered", messages);
        }
    }

    void unsent(FlowFile flowFile, StreamRef stream, Unsent reason, int messages, Map<String, String> attributes) {
        Map<String, String> all = new HashMap<>(attributes);
        all.put(target.codeAttribute, reason.code());
        all.put(target.messageAttribute, reason.reason());
        FlowFile marked = session.putAllAttributes(flowFile, all);
        boolean invalid = reason instanceof Invalid;
        Relationship relationship = invalid ? AbstractPutProcessor.INVALID : AbstractPutProcessor.FAILURE;
        session.transfer(invalid ? marked : session.penalize(marked), relationship);
        if (!invalid && isRetriedByNiFi.test(flowFile)) {
            counts.merge("Messages Retried", messages, Integer::sum);
        } else {
            count(flowFile, invalid ? "Messages Invalid" : "Messages Failed", "Dead Letters Parked", messages);
        }
        troubles.merge(
                new Trouble(stream, relationship, reason.code()), new Tally(reason.reason(), messages), Tally::plus);
    }

    private void count(FlowFile flowFile, String counter, String deadLetterCounter, int messages) {
        counts.merge(counter, messages, Integer::sum);
        if (deadLetters.include(flowFile)) {
            counts.merge(deadLetterCounter, messages, Integer::sum);
        }
    }

    void report() {
        counts.forEach((counter, delta) -> session.adjustCounter(counter, delta, false));
        troubles.forEach((trouble, tally) -> log.error(
                "{} message(s) for stream {} went to {}. {}",
                tally.messages(),
                trouble.stream(),
                trouble.relationship().getName(),
                tally.firstReason()));
    }
}
