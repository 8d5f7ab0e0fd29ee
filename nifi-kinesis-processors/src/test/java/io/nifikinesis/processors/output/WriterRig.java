package io.nifikinesis.processors.output;

import io.nifikinesis.Results;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Samples;
import io.nifikinesis.payload.StreamRecord;
import io.nifikinesis.testkit.Runs;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** A {@link BatchWriter} inside the smallest processor. Record number n has key "kn" and sequence number "10n". */
final class WriterRig {

    static final BatchOrigin ORIGIN = new BatchOrigin("orders", "arn:orders", "shardId-1", 250);

    private final Host host = new Host();
    final TestRunner runner = TestRunners.newTestRunner(host);

    WriterRig(String strategy) {
        set("Processing Strategy", strategy);
    }

    /** JsonTreeReader and a one-line JsonRecordSetWriter, until others are set. */
    static WriterRig records() {
        return new WriterRig("RECORD").reader(new JsonTreeReader()).jsonWriter();
    }

    WriterRig set(String property, String value) {
        runner.setProperty(property, value);
        return this;
    }

    WriterRig reader(ControllerService service, String... properties) {
        Runs.addService(runner, "Record Reader", service, properties);
        return this;
    }

    WriterRig writer(ControllerService service, String... properties) {
        Runs.addService(runner, "Record Writer", service, properties);
        return this;
    }

    WriterRig jsonWriter(String... properties) {
        return writer(
                new JsonRecordSetWriter(),
                Stream.concat(Stream.of("output-grouping", "output-oneline"), Stream.of(properties))
                        .toArray(String[]::new));
    }

    /** Writes one batch of messages, each a String or Bytes, in place of the last. */
    WriterRig write(Object... messages) {
        host.records = IntStream.range(0, messages.length)
                .mapToObj(
                        i -> new StreamRecord(Samples.view(bytes(messages[i]).toArray()), "k" + i, "10" + i, 1000 + i))
                .toList();
        runner.clearTransferState();
        runner.run();
        return this;
    }

    int taken() {
        return host.taken;
    }

    List<MockFlowFile> success() {
        return runner.getFlowFilesForRelationship(BatchWriter.SUCCESS);
    }

    List<MockFlowFile> failures() {
        return runner.getFlowFilesForRelationship(BatchWriter.PARSE_FAILURE);
    }

    List<String> contents() {
        return Results.contents(runner, "success");
    }

    List<String> lines() {
        return Results.lines(runner, "success");
    }

    List<Bytes> failedBytes() {
        return Results.data(runner, "parse.failure").stream().map(Bytes::of).toList();
    }

    List<String> reasons() {
        return Results.attribute(runner, "parse.failure", "record.error.message");
    }

    static Bytes bytes(Object message) {
        return message instanceof Bytes bytes ? bytes : Bytes.utf8((String) message);
    }

    public static final class Host extends AbstractProcessor {
        volatile List<StreamRecord> records;
        volatile int taken;

        @Override
        protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
            return OutputProperties.ALL;
        }

        @Override
        public Set<Relationship> getRelationships() {
            return Set.of(BatchWriter.SUCCESS, BatchWriter.PARSE_FAILURE);
        }

        @Override
        public void onTrigger(ProcessContext context, ProcessSession session) {
            taken = BatchWriter.from(context, getLogger()).write(session, ORIGIN, records);
        }
    }
}
