package io.nifikinesis.processors.put;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.nifikinesis.Results;
import io.nifikinesis.processors.PutKinesisFirehose;
import io.nifikinesis.processors.PutKinesisRecord;
import io.nifikinesis.processors.PutKinesisStream;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalDeliveryStream;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.StaticCredentialsService;
import io.nifikinesis.testkit.StoredRecord;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** A publisher under a TestRunner, with local services of its own, aimed at the stream "orders". */
final class PublisherRig implements AutoCloseable {
    final LocalAws aws = LocalAws.start();
    final TestRunner runner;
    final StaticCredentialsService credentials;

    private PublisherRig(Class<? extends AbstractPutProcessor> type, PropertyDescriptor stream) {
        runner = TestRunners.newTestRunner(type);
        credentials = Runs.connect(runner, aws);
        runner.setProperty(stream, "orders");
    }

    static PublisherRig flowFiles() {
        return new PublisherRig(PutKinesisStream.class, PutProperties.STREAM);
    }

    static PublisherRig records(String format) {
        return new PublisherRig(PutKinesisRecord.class, PutProperties.STREAM).set("Input Format", format);
    }

    static PublisherRig firehose(String format) {
        return new PublisherRig(PutKinesisFirehose.class, PutProperties.DELIVERY_STREAM).set("Input Format", format);
    }

    /** The texts from 0 up. */
    static List<String> texts(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).toList();
    }

    static List<String> texts(LocalStream stream) {
        return stream.records().stream().map(StoredRecord::text).toList();
    }

    static Map<String, List<String>> byKey(List<StoredRecord> records) {
        return records.stream()
                .collect(Collectors.groupingBy(
                        StoredRecord::partitionKey, Collectors.mapping(StoredRecord::text, Collectors.toList())));
    }

    LocalStream stream(int shards) {
        return aws.kinesis().createStream("orders", shards);
    }

    LocalDeliveryStream deliveryStream() {
        return aws.firehose().createDeliveryStream("orders");
    }

    @CanIgnoreReturnValue
    PublisherRig set(String property, String value) {
        runner.setProperty(property, value);
        return this;
    }

    /** The settings are names and values in turn. */
    void service(String property, ControllerService service, String... settings) {
        Runs.addService(runner, property, service, settings);
    }

    void enqueue(String key, String content) {
        runner.enqueue(content, Map.of("kinesis.partition.key", key));
    }

    /** Runs until the queue is empty. */
    void run() {
        Runs.until(runner, runner::isQueueEmpty);
    }

    void send(String content) {
        runner.enqueue(content);
        run();
    }

    /** Does what a connection from failure back to the processor does. */
    void loopFailuresBack() {
        List<MockFlowFile> failed = flowFiles("failure");
        runner.clearTransferState();
        failed.forEach(flowFile -> runner.enqueue(flowFile.toByteArray(), flowFile.getAttributes()));
        run();
    }

    List<MockFlowFile> flowFiles(String relationship) {
        return runner.getFlowFilesForRelationship(relationship);
    }

    MockFlowFile only(String relationship) {
        return Iterables.getOnlyElement(flowFiles(relationship));
    }

    List<String> contents(String relationship) {
        return Results.contents(runner, relationship);
    }

    List<ConfigVerificationResult> verify() {
        return Runs.verify(runner);
    }

    List<String> bulletins() {
        return Results.bulletins(runner);
    }

    @Override
    public void close() {
        Runs.stop(runner);
        aws.close();
    }
}
