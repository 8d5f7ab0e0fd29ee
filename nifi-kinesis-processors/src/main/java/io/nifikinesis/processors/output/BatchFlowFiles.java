package io.nifikinesis.processors.output;

import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Decoding;
import io.nifikinesis.payload.Gzip;
import io.nifikinesis.payload.Message;
import io.nifikinesis.processors.Attributes;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;
import org.jspecify.annotations.Nullable;

/** The FlowFiles that one call makes in a session, with their attributes, provenance and counters. */
final class BatchFlowFiles implements Closeable {

    /** A session keeps its FlowFiles on the heap, and back pressure acts only between sessions. */
    static final int MAX_FLOW_FILES = 2_000;

    static final long MAX_BYTES = 64L << 20;

    private static final int BUFFER_BYTES = 32 * 1024;

    private static final String UNDECODED =
            ". The message is gzipped: set 'Payload Decoding' to GZIP or CLOUDWATCH_LOGS";

    private record Refusal(Bytes original, Map<String, String> attributes) {}

    private final ProcessSession session;
    private final BatchOrigin origin;
    private final boolean rehearsed;
    private final String millisBehind;
    private final List<FlowFile> written = new ArrayList<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private @Nullable Content open;
    private long messages;
    private long bytes;
    private long controlMessages;

    BatchFlowFiles(ProcessSession session, BatchOrigin origin, boolean rehearsed) {
        this.session = session;
        this.origin = origin;
        this.rehearsed = rehearsed;
        this.millisBehind = Long.toString(origin.millisBehind());
    }

    BatchOrigin origin() {
        return origin;
    }

    /** Whether each message must be tried out before any of it is written. */
    boolean isRehearsed() {
        return rehearsed;
    }

    boolean isFull() {
        return written.size() + refusals.size() >= MAX_FLOW_FILES || bytes >= MAX_BYTES;
    }

    Decoding.Receiver receiver(Output output) {
        return new Decoding.Receiver() {
            @Override
            public void accept(Message message) throws IOException {
                messages++;
                bytes += message.data().length();
                output.add(message);
            }

            @Override
            public void refuse(Message message, String reason) throws IOException {
                messages++;
                output.flush();
                addRefusal(message, reason);
            }

            @Override
            public void skipControlMessage() {
                controlMessages++;
            }
        };
    }

    void addAlone(Message message) {
        Map<String, String> attributes = attributes(message);
        attributes.put(Attributes.RECORD_COUNT, "1");
        written.add(create(message.data(), attributes));
    }

    /** For a message that an output cannot read or write. */
    void refuse(Message message, String reason) {
        boolean undecoded = Gzip.isArchive(message.data()) && message.data().equals(message.original());
        addRefusal(message, undecoded ? reason + UNDECODED : reason);
    }

    private void addRefusal(Message message, String reason) {
        Map<String, String> attributes = attributes(message);
        attributes.put(Attributes.RECORD_ERROR_MESSAGE, reason);
        refusals.add(new Refusal(message.original(), attributes));
    }

    /** The FlowFile that is being written, which starts with this message if there is none yet. */
    Content contentFor(Message message) {
        if (open == null) {
            open = new Content(message);
        }
        open.last = message;
        open.latestArrival = Math.max(open.latestArrival, message.arrivalMillis());
        return open;
    }

    /** Completes the FlowFile that is being written, if there is one. */
    void finishContent(Map<String, String> formatAttributes) throws IOException {
        Content content = open;
        if (content == null) {
            return;
        }
        content.out.close();
        Map<String, String> attributes = new HashMap<>(formatAttributes);
        attributes.putAll(attributes(content.last));
        attributes.put(Attributes.FIRST_SEQUENCE_NUMBER, content.firstSequenceNumber);
        attributes.put(Attributes.FIRST_SUBSEQUENCE_NUMBER, Long.toString(content.firstSubSequenceNumber));
        attributes.put(Attributes.ARRIVAL_MILLIS, Long.toString(content.latestArrival));
        attributes.put(Attributes.RECORD_COUNT, Long.toString(content.records));
        written.add(session.putAllAttributes(content.flowFile, attributes));
        open = null;
    }

    void transfer() {
        String transitUri = "kinesis://" + origin.streamName() + "/" + origin.shardId();
        for (FlowFile flowFile : written) {
            session.getProvenanceReporter().receive(flowFile, transitUri);
            session.transfer(flowFile, BatchWriter.SUCCESS);
        }
        for (Refusal refusal : refusals) {
            FlowFile flowFile = create(refusal.original(), refusal.attributes());
            session.getProvenanceReporter().receive(flowFile, transitUri);
            session.transfer(flowFile, BatchWriter.PARSE_FAILURE);
        }
        count("Records Consumed", messages);
        count("Records Parse Failure", refusals.size());
        count("CloudWatch Control Messages Skipped", controlMessages);
    }

    /** Takes a closed batch's FlowFiles out of the session again. */
    void discard() {
        session.remove(written);
        if (open != null) {
            session.remove(open.flowFile);
        }
    }

    @Override
    public void close() throws IOException {
        if (open != null) {
            open.out.close();
        }
    }

    private FlowFile create(Bytes content, Map<String, String> attributes) {
        return session.putAllAttributes(session.write(session.create(), content::writeTo), attributes);
    }

    private void count(String counter, long delta) {
        if (delta > 0) {
            session.adjustCounter(counter, delta, false);
        }
    }

    private Map<String, String> attributes(Message message) {
        String subSequenceNumber = Long.toString(message.subSequenceNumber());
        Map<String, String> attributes = new HashMap<>();
        attributes.put(Attributes.STREAM_NAME, origin.streamName());
        attributes.put(Attributes.STREAM_ARN, origin.streamArn());
        attributes.put(Attributes.SHARD_ID, origin.shardId());
        attributes.put(Attributes.MILLIS_BEHIND, millisBehind);
        attributes.put(Attributes.FIRST_SEQUENCE_NUMBER, message.sequenceNumber());
        attributes.put(Attributes.FIRST_SUBSEQUENCE_NUMBER, subSequenceNumber);
        attributes.put(Attributes.LAST_SEQUENCE_NUMBER, message.sequenceNumber());
        attributes.put(Attributes.LAST_SUBSEQUENCE_NUMBER, subSequenceNumber);
        attributes.put(Attributes.ARRIVAL_MILLIS, Long.toString(message.arrivalMillis()));
        if (message.partitionKey() != null) {
            attributes.put(Attributes.PARTITION_KEY, message.partitionKey());
        }
        return attributes;
    }

    /** A FlowFile of many messages, while it is being written. */
    final class Content {
        private final FlowFile flowFile = session.create();
        private final OutputStream out = new BufferedOutputStream(session.write(flowFile), BUFFER_BYTES);
        private final String firstSequenceNumber;
        private final long firstSubSequenceNumber;
        private Message last;
        private long latestArrival = Long.MIN_VALUE;
        private long records;

        private Content(Message first) {
            firstSequenceNumber = first.sequenceNumber();
            firstSubSequenceNumber = first.subSequenceNumber();
            last = first;
        }

        boolean isEmpty() {
            return records == 0;
        }

        /** Counts one more record, and returns the stream to write it to. */
        OutputStream nextRecord() {
            records++;
            return out;
        }
    }
}
