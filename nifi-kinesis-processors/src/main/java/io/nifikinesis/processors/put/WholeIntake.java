package io.nifikinesis.processors.put;

import com.google.common.io.ByteStreams;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.publish.Crowding;
import io.nifikinesis.publish.OutgoingMessage;
import io.nifikinesis.publish.Publisher;
import io.nifikinesis.publish.PutOutcome.Invalid;
import io.nifikinesis.publish.PutOutcome.Stored;
import io.nifikinesis.publish.Shipment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.FlowFileFilter;
import org.apache.nifi.processor.ProcessSession;

/** One FlowFile is one message. */
final class WholeIntake implements Intake {

    private static final int MAX_FLOW_FILES = 500;
    private static final long MAX_BYTES = 4L * 1024 * 1024;

    /** Looking past crowded keys holds the queue's lock, so it may take at most this share of the time. */
    private static final int REST_PER_SEARCH = 10;

    private final Target target;
    private final Addressing addressing;
    private final Publisher publisher;
    private volatile long restUntil = System.nanoTime();

    WholeIntake(Target target, Addressing addressing, Publisher publisher) {
        this.target = target;
        this.addressing = addressing;
        this.publisher = publisher;
    }

    @Override
    public boolean take(ProcessSession session, Trigger trigger) {
        long startedAt = System.nanoTime();
        if (startedAt - restUntil < 0) {
            return false;
        }
        Selection selection = new Selection();
        List<FlowFile> flowFiles = session.get(selection);
        if (selection.passedOver > flowFiles.size()) {
            long now = System.nanoTime();
            restUntil = now + (now - startedAt) * REST_PER_SEARCH;
        }
        List<OutgoingMessage> messages = new ArrayList<>(flowFiles.size());
        for (FlowFile flowFile : flowFiles) {
            Addressing.Address address = Objects.requireNonNull(selection.addresses.get(flowFile.getId()));
            Shipment shipment = addressing.shipment(flowFile, address);
            if (address.problem() != null) {
                shipment.addUnsent(address.problem());
            } else if (flowFile.getSize() > target.maxMessageBytes()) {
                shipment.addUnsent(new Invalid(
                        "RecordTooLarge",
                        "The message is %d bytes; the service never takes more than %d."
                                .formatted(flowFile.getSize(), target.maxMessageBytes())));
            } else {
                messages.add(shipment.add(address.key(), content(session, flowFile)));
            }
            trigger.hold(new WholeFlowFile(flowFile, shipment));
        }
        if (!messages.isEmpty()) {
            publisher.submit(messages);
        }
        return !flowFiles.isEmpty();
    }

    private static Bytes content(ProcessSession session, FlowFile flowFile) {
        byte[] content = new byte[(int) flowFile.getSize()];
        session.read(flowFile, in -> ByteStreams.readFully(in, content));
        return Bytes.of(content);
    }

    /**
     * Leaves in the queue what would only wait behind a hot key or shard. It judges by one snapshot, so that it never
     * takes a key's later message after leaving an earlier one.
     */
    private final class Selection implements FlowFileFilter {
        private final Map<StreamRef, Crowding> crowding = new HashMap<>();
        private final Map<Long, Addressing.Address> addresses = new HashMap<>();
        private long bytes;
        private int passedOver;

        @Override
        public FlowFileFilterResult filter(FlowFile flowFile) {
            if (isFull()) {
                return FlowFileFilterResult.REJECT_AND_CONTINUE;
            }
            Addressing.Address address = addressing.of(flowFile);
            String key = address.key();
            if (key != null
                    && crowding.computeIfAbsent(address.stream(), publisher::crowding)
                            .includes(key)) {
                passedOver++;
                return FlowFileFilterResult.REJECT_AND_CONTINUE;
            }
            addresses.put(flowFile.getId(), address);
            bytes += flowFile.getSize();
            // A plain queue, such as the TestRunner's, puts what was passed over behind what was never looked at.
            return isFull() && passedOver == 0
                    ? FlowFileFilterResult.ACCEPT_AND_TERMINATE
                    : FlowFileFilterResult.ACCEPT_AND_CONTINUE;
        }

        private boolean isFull() {
            return addresses.size() == MAX_FLOW_FILES || bytes >= MAX_BYTES;
        }
    }

    private record WholeFlowFile(FlowFile flowFile, Shipment shipment) implements HeldFlowFile {
        @Override
        public void route(Router router) {
            Stored stored = shipment.lastStored();
            if (stored != null) {
                router.stored(flowFile, shipment.stream(), stored);
            } else {
                router.part(flowFile, shipment, shipment.fate(0), Map.of());
            }
        }
    }
}
