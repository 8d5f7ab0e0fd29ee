package io.nifikinesis.processors.put;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.publish.Shipment;
import java.io.IOException;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.nifi.flowfile.FlowFile;
import org.jspecify.annotations.Nullable;

/** Remembers which messages of a half-sent FlowFile are stored, so that its next try skips them. Lost when NiFi ends. */
final class ResumeMarks {
    private static final int MAX_FLOW_FILES = 20_000;

    /** The fingerprint covers the first {@code items}: under other settings they may be other messages. */
    private record Mark(StreamRef stream, BitSet stored, int items, long fingerprint) {
        boolean holdsFor(Format format, Format.Input input) throws IOException, BadPayloadException {
            Fingerprint found = new Fingerprint();
            AtomicInteger seen = new AtomicInteger();
            format.read(input, item -> {
                found.add(item);
                return seen.incrementAndGet() < items;
            });
            return found.value() == fingerprint;
        }
    }

    private final Cache<String, Mark> marks =
            CacheBuilder.newBuilder().maximumSize(MAX_FLOW_FILES).build();

    Try begin(FlowFile flowFile, Shipment shipment) {
        return new Try(flowFile.getAttribute("uuid"), shipment);
    }

    /** One reading of a FlowFile into a shipment. */
    final class Try {
        private final String uuid;
        private final Shipment shipment;
        private final @Nullable Mark earlier;
        private final Fingerprint fingerprint = new Fingerprint();
        private @Nullable Mark resumed;

        private Try(String uuid, Shipment shipment) {
            this.uuid = uuid;
            this.shipment = shipment;
            this.earlier = marks.asMap().remove(uuid);
        }

        /** Passes on the items that no earlier try stored, and counts the others as stored. */
        void readUnsent(Format format, Format.Input input, Format.Sink sink) throws IOException, BadPayloadException {
            if (earlier != null && earlier.stream().equals(shipment.stream()) && earlier.holdsFor(format, input)) {
                resumed = earlier;
            }
            BitSet stored = resumed == null ? new BitSet(0) : resumed.stored();
            format.read(input, item -> {
                fingerprint.add(item);
                if (stored.get(shipment.size())) {
                    shipment.addStored();
                    return true;
                }
                return sink.accept(item);
            });
        }

        /** Notes what the settled shipment has stored, for a next try. */
        void remember() {
            BitSet stored = shipment.stored();
            // A try that ends sooner than an earlier one keeps the earlier one's mark.
            if (resumed != null && resumed.items() > shipment.size()) {
                resumed.stored().or(stored);
                marks.put(uuid, resumed);
            } else if (!stored.isEmpty()) {
                marks.put(uuid, new Mark(shipment.stream(), stored, shipment.size(), fingerprint.value()));
            }
        }
    }
}
