package io.nifikinesis.processors.output;

import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Decoding;
import io.nifikinesis.payload.StreamRecord;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;

/** Writes a shard's records to a session as FlowFiles. Thread-safe. */
public final class BatchWriter {

    public static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("Messages, in each shard's order.")
            .build();

    public static final Relationship PARSE_FAILURE = new Relationship.Builder()
            .name("parse.failure")
            .description("Each message that cannot be decoded, read or written: alone, with its original bytes, and "
                    + "with the reason in record.error.message.")
            .build();

    private final Decoding decoding;
    private final Function<BatchFlowFiles, Output> outputs;
    private final ComponentLog log;

    private BatchWriter(Decoding decoding, Function<BatchFlowFiles, Output> outputs, ComponentLog log) {
        this.decoding = decoding;
        this.outputs = outputs;
        this.log = log;
    }

    public static BatchWriter from(ProcessContext context, ComponentLog log) {
        return new BatchWriter(
                context.getProperty(OutputProperties.PAYLOAD_DECODING).asAllowableValue(Decoding.class),
                outputs(context),
                log);
    }

    /**
     * Creates and transfers FlowFiles for the leading records, and never commits.
     *
     * @return how many records were taken: at least one, and fewer than all once the session has grown large
     * @throws ProcessException for a fault that is not a message's; roll the session back and try again
     */
    public int write(ProcessSession session, BatchOrigin origin, List<StreamRecord> records) {
        try {
            BatchFlowFiles flowFiles = new BatchFlowFiles(session, origin, false);
            try {
                return write(flowFiles, records);
            } catch (Output.HalfWrittenException e) {
                log.debug("Writing a batch of {} again, trying each message first", origin.shardId());
                flowFiles.discard();
                return write(new BatchFlowFiles(session, origin, true), records);
            }
        } catch (IOException e) {
            throw new ProcessException(
                    "Cannot write the messages of %s of stream %s to FlowFiles; they will be read again"
                            .formatted(origin.shardId(), origin.streamName()),
                    e);
        }
    }

    private int write(BatchFlowFiles flowFiles, List<StreamRecord> records) throws IOException {
        int taken = 0;
        try (flowFiles;
                Output output = outputs.apply(flowFiles)) {
            Decoding.Receiver receiver = flowFiles.receiver(output);
            for (Iterator<StreamRecord> rest = records.iterator(); rest.hasNext() && !flowFiles.isFull(); taken++) {
                decoding.decode(rest.next(), receiver);
            }
            output.finish();
        }
        flowFiles.transfer();
        return taken;
    }

    private static Function<BatchFlowFiles, Output> outputs(ProcessContext context) {
        return switch (context.getProperty(OutputProperties.PROCESSING_STRATEGY)
                .asAllowableValue(ProcessingStrategy.class)) {
            case FLOW_FILE -> flowFiles -> flowFiles::addAlone;
            case LINE_DELIMITED -> delimited("\n");
            case DEMARCATOR ->
                delimited(
                        context.getProperty(OutputProperties.MESSAGE_DEMARCATOR).getValue());
            case JSON -> {
                OutputStrategy strategy = outputStrategy(context);
                yield flowFiles -> new JsonOutput(flowFiles, strategy);
            }
            case RECORD -> {
                OutputStrategy strategy = outputStrategy(context);
                RecordReaderFactory readers = context.getProperty(OutputProperties.RECORD_READER)
                        .asControllerService(RecordReaderFactory.class);
                RecordSetWriterFactory writers = context.getProperty(OutputProperties.RECORD_WRITER)
                        .asControllerService(RecordSetWriterFactory.class);
                yield flowFiles ->
                        new RecordOutput(flowFiles, new RecordServices(readers, writers, flowFiles.origin()), strategy);
            }
        };
    }

    private static Function<BatchFlowFiles, Output> delimited(String demarcator) {
        Bytes bytes = Bytes.utf8(demarcator);
        return flowFiles -> new DelimitedOutput(flowFiles, bytes);
    }

    private static OutputStrategy outputStrategy(ProcessContext context) {
        return context.getProperty(OutputProperties.OUTPUT_STRATEGY).asAllowableValue(OutputStrategy.class);
    }
}
