package io.nifikinesis.processors.put;

import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.processors.Attributes;
import io.nifikinesis.publish.PutOutcome.Invalid;
import io.nifikinesis.publish.PutOutcome.Unsent;
import io.nifikinesis.publish.Shipment;
import io.nifikinesis.publish.Shipment.Fate;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;
import org.jspecify.annotations.Nullable;

/**
 * A FlowFile of many messages. If they met different fates, each relationship gets a FlowFile of its own messages.
 *
 * @param problem why the FlowFile could not be read to its end
 * @param cutShort whether a stop ended the reading
 */
record SplitFlowFile(
        FlowFile flowFile,
        Shipment shipment,
        Format format,
        @Nullable Unsent problem,
        boolean cutShort,
        ResumeMarks.Try reading)
        implements HeldFlowFile {

    private interface Content {
        Map<String, String> writeTo(OutputStream out) throws IOException, BadPayloadException;
    }

    @Override
    public boolean isUnfinished() {
        return cutShort || HeldFlowFile.super.isUnfinished();
    }

    @Override
    public void putBack() {
        reading.remember();
    }

    @Override
    public void route(Router router) {
        if (problem != null) {
            routeOriginal(router, problem);
            return;
        }
        List<Fate> fates = Stream.of(Fate.STORED, Fate.FAILED, Fate.INVALID)
                .filter(fate -> shipment.count(fate) > 0)
                .toList();
        if (fates.size() <= 1) {
            Fate fate = fates.isEmpty() ? Fate.STORED : fates.getFirst();
            router.part(flowFile, shipment, fate, counts(fate));
            return;
        }
        ProcessSession session = router.session();
        Map<Fate, FlowFile> parts = new EnumMap<>(Fate.class);
        try {
            for (Fate fate : fates) {
                parts.put(fate, part(session, fate));
            }
        } catch (IOException | BadPayloadException e) {
            // A record that the writer refuses exists only in the original, and without the writer so do the rest.
            session.remove(parts.values());
            routeOriginal(router, Objects.requireNonNull(shipment.reason(fates.getLast())));
            return;
        }
        parts.forEach((fate, part) -> router.part(part, shipment, fate, counts(fate)));
        session.remove(flowFile);
    }

    private Map<String, String> counts(Fate fate) {
        return Map.of(
                Attributes.RECORD_COUNT, String.valueOf(shipment.count(fate)),
                Attributes.RECORDS_SENT, String.valueOf(shipment.count(Fate.STORED)));
    }

    /** If the original goes to invalid, its failed part still goes to failure. */
    private void routeOriginal(Router router, Unsent reason) {
        int stored = shipment.count(Fate.STORED);
        Unsent verdict = reason;
        if (reason instanceof Invalid && shipment.count(Fate.FAILED) > 0) {
            try {
                router.part(part(router.session(), Fate.FAILED), shipment, Fate.FAILED, counts(Fate.FAILED));
            } catch (IOException | BadPayloadException e) {
                verdict = Objects.requireNonNull(shipment.reason(Fate.FAILED));
            }
        }
        reading.remember();
        router.sent(flowFile, shipment.stream(), stored, stored + " messages");
        router.unsent(
                flowFile,
                shipment.stream(),
                verdict,
                Math.max(1, shipment.count(verdict instanceof Invalid ? Fate.INVALID : Fate.FAILED)),
                Map.of(Attributes.RECORDS_SENT, String.valueOf(stored)));
    }

    private FlowFile part(ProcessSession session, Fate fate) throws IOException, BadPayloadException {
        Format.Input input = Format.Input.of(session, flowFile);
        IntPredicate wanted = index -> shipment.fate(index) == fate;
        int count = shipment.count(fate);
        FlowFile part = child(session, out -> format.copy(input, wanted, count, out));
        if (fate != Fate.FAILED || format.copiesExactly() || readsBack(Format.Input.of(session, part), input)) {
            return part;
        }
        session.remove(part);
        return child(session, out -> {
            readFailed(input, item -> {
                Envelope.write((Format.Ready) item, out);
                return true;
            });
            return Map.of(Attributes.MIME_TYPE, Envelope.MIME_TYPE);
        });
    }

    /** Whether the copy, looped back, would give the very messages that failed. */
    private boolean readsBack(Format.Input copy, Format.Input original) {
        Fingerprint expected = new Fingerprint();
        Fingerprint actual = new Fingerprint();
        try {
            readFailed(original, item -> {
                expected.add(item);
                return true;
            });
            format.read(copy, item -> {
                actual.add(item);
                return true;
            });
            return actual.value() == expected.value();
        } catch (IOException | BadPayloadException e) {
            return false;
        }
    }

    private void readFailed(Format.Input input, Format.Sink sink) throws IOException, BadPayloadException {
        AtomicInteger index = new AtomicInteger();
        format.read(
                input,
                item -> (shipment.fate(index.getAndIncrement()) != Fate.FAILED || sink.accept(item))
                        && index.get() < shipment.size());
    }

    private FlowFile child(ProcessSession session, Content content) throws IOException, BadPayloadException {
        FlowFile child = session.create(flowFile);
        Map<String, String> attributes;
        try (OutputStream out = new BufferedOutputStream(session.write(child))) {
            attributes = content.writeTo(out);
        } catch (IOException | BadPayloadException e) {
            session.remove(child);
            throw e;
        }
        return session.putAllAttributes(child, attributes);
    }
}
