package io.nifikinesis.processors.put;

import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.publish.OutgoingMessage;
import io.nifikinesis.publish.PutOutcome.Failed;
import io.nifikinesis.publish.PutOutcome.Invalid;
import io.nifikinesis.publish.PutOutcome.Unsent;
import io.nifikinesis.publish.Shipment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;

/** One FlowFile is many messages. It is read as fast as the publisher has room, so it may be of any size. */
final class SplitIntake implements Intake {

    private static final int CHUNK_MESSAGES = 2_000;
    private static final int CHUNK_BYTES = 1024 * 1024;
    private static final int MAX_FLOW_FILES = 100;

    private final Target target;
    private final Addressing addressing;
    private final Format configured;
    private final ResumeMarks marks;
    private final Runnable onKeyless;

    SplitIntake(Target target, Addressing addressing, Format format, ResumeMarks marks, Runnable onKeyless) {
        this.target = target;
        this.addressing = addressing;
        this.configured = format;
        this.marks = marks;
        this.onKeyless = onKeyless;
    }

    @Override
    public boolean take(ProcessSession session, Trigger trigger) {
        Chunk chunk = new Chunk(trigger);
        int taken = 0;
        // Small FlowFiles share a chunk, and so a call.
        while (taken < MAX_FLOW_FILES && !chunk.someSubmitted) {
            FlowFile flowFile = session.get();
            if (flowFile == null) {
                break;
            }
            taken++;
            trigger.hold(read(session, flowFile, chunk));
        }
        chunk.submit();
        return taken > 0;
    }

    private HeldFlowFile read(ProcessSession session, FlowFile flowFile, Chunk chunk) {
        Addressing.Address address = addressing.of(flowFile);
        Shipment shipment = addressing.shipment(flowFile, address);
        Format format = Envelope.holds(flowFile) ? Envelope.FORMAT : configured;
        Format.Input input = Format.Input.of(session, flowFile);
        ResumeMarks.Try reading = marks.begin(flowFile, shipment);
        Unsent problem = address.problem();
        try {
            if (problem == null) {
                reading.readUnsent(format, input, item -> offer(item, address, shipment, chunk));
            }
        } catch (BadPayloadException e) {
            problem = new Invalid(
                    "UnreadableInput", "Reading stopped after record %d. %s.".formatted(shipment.size(), e.reason()));
        } catch (IOException e) {
            problem = new Failed("RecordServiceFailed", e.getMessage() + ".");
        }
        return new SplitFlowFile(flowFile, shipment, format, problem, chunk.stopped, reading);
    }

    private boolean offer(Format.Item item, Addressing.Address address, Shipment shipment, Chunk chunk) {
        return switch (item) {
            case Format.Refused refused -> {
                shipment.addUnsent(refused.reason());
                yield true;
            }
            case Format.Ready ready -> {
                String key = ready.key() != null ? ready.key() : address.key();
                if (key == null) {
                    onKeyless.run();
                }
                yield chunk.add(
                        shipment.add(key, target == Target.FIREHOSE ? withNewline(ready.data()) : ready.data()));
            }
        };
    }

    private static Bytes withNewline(Bytes data) {
        byte[] line = Arrays.copyOfRange(data.array(), data.offset(), data.end() + 1);
        line[data.length()] = '\n';
        return Bytes.of(line);
    }

    /** Messages on their way to the publisher. */
    private static final class Chunk {
        private final Trigger trigger;
        private final List<OutgoingMessage> messages = new ArrayList<>();
        private long bytes;
        private boolean someSubmitted;
        private boolean stopped;

        Chunk(Trigger trigger) {
            this.trigger = trigger;
        }

        /** False if the processor is stopping. */
        boolean add(OutgoingMessage message) {
            messages.add(message);
            bytes += message.data().length();
            if (messages.size() >= CHUNK_MESSAGES || bytes >= CHUNK_BYTES) {
                submit();
            }
            return !stopped;
        }

        void submit() {
            if (!messages.isEmpty()) {
                stopped = !trigger.submit(messages);
                someSubmitted = true;
                messages.clear();
                bytes = 0;
            }
        }
    }
}
