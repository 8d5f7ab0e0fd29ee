package io.nifikinesis.processors;

import static io.nifikinesis.Results.contents;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.nifikinesis.testkit.Runs;
import java.util.HashMap;
import java.util.Map;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** Runs WrapDeadLetter and UnwrapDeadLetter on one FlowFile. */
final class DeadLetterRig {

    private DeadLetterRig() {}

    /** The attributes that stock ConsumeKinesis gives a parse failure. */
    static Map<String, String> parseFailure(String key, String sequence) {
        Map<String, String> attributes = new HashMap<>();
        attributes.put("record.error.message", "Unexpected character");
        attributes.put("aws.kinesis.stream.name", "orders");
        attributes.put("aws.kinesis.shard.id", "shardId-000000000001");
        attributes.put("aws.kinesis.partition.key", key);
        attributes.put("aws.kinesis.first.sequence.number", sequence);
        attributes.put("aws.kinesis.last.sequence.number", sequence);
        attributes.put("aws.kinesis.first.subsequence.number", "3");
        attributes.put("aws.kinesis.last.subsequence.number", "3");
        attributes.put("aws.kinesis.approximate.arrival.timestamp.ms", "1769860800123");
        return attributes;
    }

    static TestRunner wrap(String payloadType, byte[] content, Map<String, String> attributes) {
        TestRunner runner = TestRunners.newTestRunner(WrapDeadLetter.class);
        runner.setProperty("Payload Type", payloadType);
        runner.enqueue(content, attributes);
        runner.run();
        return runner;
    }

    static String rowOf(byte[] message, Map<String, String> attributes) {
        return rows(wrap("RAW", message, attributes));
    }

    static String rowsOf(String records, Map<String, String> attributes) {
        return rows(wrap("RECORDS", records.getBytes(UTF_8), attributes));
    }

    static String rows(TestRunner wrap) {
        return String.join("", contents(wrap, "success"));
    }

    static TestRunner unwrap(String rows) {
        return unwrap(rows.getBytes(UTF_8), new JsonTreeReader());
    }

    static TestRunner unwrap(byte[] rows, ControllerService reader, String... settings) {
        TestRunner runner = TestRunners.newTestRunner(UnwrapDeadLetter.class);
        Runs.addService(runner, "Record Reader", reader, settings);
        runner.enqueue(rows, parseFailure("the export's key", "0"));
        runner.run();
        return runner;
    }
}
