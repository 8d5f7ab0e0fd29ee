package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Feed;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalDeliveryStream;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StoredRecord;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SandboxExtension.class)
class PublisherIT {
    private static final int KEYS = 1000;

    private static List<String> numbered(int from, int to, int keys) {
        return IntStream.range(from, to)
                .mapToObj(i -> "{\"k\":%d,\"n\":%d}".formatted(i % keys, i))
                .toList();
    }

    private static byte[] file(List<String> lines) {
        return String.join("\n", lines).getBytes(UTF_8);
    }

    private static int number(StoredRecord record) {
        return Integer.parseInt(record.text()
                .substring(record.text().lastIndexOf(':') + 1, record.text().length() - 1));
    }

    private static void assertOnceEachAndInOrder(LocalStream stream, int messages, int keys) {
        List<StoredRecord> records = stream.records();
        assertThat(records.size()).isEqualTo(messages);
        assertThat(records.stream().map(PublisherIT::number).distinct().count()).isEqualTo(messages);
        Map<String, List<Integer>> byKey = records.stream()
                .collect(Collectors.groupingBy(
                        StoredRecord::partitionKey, Collectors.mapping(PublisherIT::number, Collectors.toList())));
        assertThat(byKey.size()).isEqualTo(keys);
        byKey.values().forEach(numbers -> assertThat(numbers).isSorted());
    }

    private static Processor publisher(Sandbox sandbox, String type, Map<String, String> properties) {
        return sandbox.awsProcessor(type, properties).autoTerminate("success", "failure", "invalid");
    }

    /** FlowFile ids rise by one within a file of the feed, which spreads its lines over the keys. */
    private static Processor flowFilePublisher(Sandbox sandbox, LocalStream stream, int keys) {
        return publisher(
                sandbox,
                "PutKinesisStream",
                Map.of("Stream Name", stream.name(), "Stream Partition Key", "${flowFileId:mod(" + keys + ")}"));
    }

    private static Processor jsonPublisher(Sandbox sandbox, LocalStream stream) {
        return publisher(
                sandbox,
                "PutKinesisRecord",
                Map.of("Stream Name", stream.name(), "Input Format", "JSON", "Partition Key Field", "/k"));
    }

    private static void awaitSent(Processor publisher, long messages) {
        await("all to be sent").until(() -> publisher.counter("Messages Sent"), sent -> sent >= messages);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PutKinesisStream", "PutKinesisRecord"})
    void withThirtyPercentRejectedEachMessageIsStoredOnceAndInOrder(String type, Sandbox sandbox) {
        sendUnderRejection(type, 10_000, sandbox);
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"PutKinesisStream", "PutKinesisRecord"})
    void soAreAHundredThousand(String type, Sandbox sandbox) {
        sendUnderRejection(type, 100_000, sandbox);
    }

    private static void sendUnderRejection(String type, int messages, Sandbox sandbox) {
        boolean whole = type.equals("PutKinesisStream");
        LocalStream stream = sandbox.stream(32);
        Fault rejections = sandbox.aws().inject(Fault.rejectEntries(0.3, 1).stream(stream.name()));
        Processor publisher = whole ? flowFilePublisher(sandbox, stream, KEYS) : jsonPublisher(sandbox, stream);
        publisher.configure(Map.of("concurrentlySchedulableTaskCount", 3));
        Feed feed = sandbox.feed(publisher);
        sandbox.group().start();

        for (int sent = 0; sent < messages; sent += 5000) {
            if (whole) {
                // A queue that swaps to disk keeps no order.
                awaitSent(publisher, sent - 10_000);
                feed.sendLines(numbered(sent, sent + 5000, KEYS), Map.of());
            } else {
                feed.send(file(numbered(sent, sent + 5000, KEYS)), Map.of());
            }
        }

        awaitSent(publisher, messages);
        assertOnceEachAndInOrder(stream, messages, KEYS);
        assertThat(rejections.hits()).isGreaterThan(messages / 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PutKinesisStream", "PutKinesisRecord"})
    void aStopInMidFlightRepeatsNothingAndKeepsTheOrder(String type, Sandbox sandbox) {
        boolean whole = type.equals("PutKinesisStream");
        LocalStream stream = sandbox.stream(4);
        Fault block = sandbox.aws()
                .inject(
                        Fault.rejectEntries(entry -> entry.text().endsWith("777}"))
                                .with(AwsError.INTERNAL_FAILURE)
                                .stream(stream.name()));
        Processor publisher = whole ? flowFilePublisher(sandbox, stream, 100) : jsonPublisher(sandbox, stream);
        Feed feed = sandbox.feed(publisher);
        sandbox.group().start();
        if (whole) {
            feed.sendLines(numbered(0, 3000, 100), Map.of());
        } else {
            feed.send(file(numbered(0, 1500, 100)), Map.of());
            feed.send(file(numbered(1500, 3000, 100)), Map.of());
        }
        await("a key to be held up").until(() -> block.hits() > 1);

        publisher.stop();
        assertThat(stream.recordCount()).isLessThan(3000);
        assertThat(sandbox.group().queued()).isPositive();
        block.remove();
        publisher.start();

        awaitSent(publisher, 3000);
        assertOnceEachAndInOrder(stream, 3000, 100);
    }

    @Test
    void aStuckKeyWithADeepBacklogHoldsUpNoOther(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(4);
        Fault stuck = sandbox.aws()
                .inject(Fault.rejectEntries(entry -> "stuck".equals(entry.partitionKey())).stream(stream.name()));
        Processor publisher =
                publisher(sandbox, "PutKinesisStream", Map.of("Stream Name", stream.name(), "Retry Timeout", "5 min"));
        Feed feed = sandbox.feed(publisher);
        sandbox.group().start();
        feed.sendLines(numbered(0, 9000, 1), Map.of("kinesis.partition.key", "stuck"));
        await("the key to be stuck").until(() -> stuck.hits() > 0);

        feed.sendLines(numbered(0, 100, 1), Map.of("kinesis.partition.key", "light"));

        awaitSent(publisher, 100);
        assertOnceEachAndInOrder(stream, 100, 1);
    }

    @Test
    void syslogLinesAreShippedThroughATemplateKeyedByHost(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(2);
        sandbox.aws()
                .inject(Fault.rejectEntries(entry -> "db1".equals(entry.partitionKey())).stream(stream.name())
                        .times(1));
        Processor publisher = sandbox.awsProcessor(
                        "PutKinesisRecord",
                        Map.of(
                                "Stream Name", stream.name(),
                                "Record Reader",
                                        sandbox.group()
                                                .addService("SyslogReader", Map.of())
                                                .id(),
                                "Record Writer",
                                        sandbox.group()
                                                .addService(
                                                        "FreeFormTextRecordSetWriter",
                                                        Map.of(
                                                                "Text",
                                                                "${timestamp} ${'hostname'} [${severity}] ${body}"))
                                                .id(),
                                "Partition Key Field", "/hostname",
                                "Retry Timeout", "0 sec"))
                .autoTerminate("success")
                .configure(Map.of("penaltyDuration", "0 sec"));
        sandbox.group().connect(publisher, publisher, "failure");
        Capture invalid = sandbox.capture(publisher, "invalid");
        Feed feed = sandbox.feed(publisher);
        sandbox.group().start();

        feed.send("""
                \uFEFF<34>Oct 11 22:14:15 web1 su: 'su root' failed\r
                \r
                <13>Oct 11 22:14:16 db1 postgres: zażółć
                not syslog
                <14>Oct 11 22:14:17 web1 nginx: reloaded""".getBytes(UTF_8), Map.of());

        awaitSent(publisher, 3);
        assertThat(stream.records().stream()
                        .collect(Collectors.groupingBy(
                                StoredRecord::partitionKey,
                                Collectors.mapping(StoredRecord::text, Collectors.toList()))))
                .isEqualTo(Map.of(
                        "web1",
                                List.of(
                                        "Oct 11 22:14:15 web1 [2] su: 'su root' failed",
                                        "Oct 11 22:14:17 web1 [6] nginx: reloaded"),
                        "db1", List.of("Oct 11 22:14:16 db1 [5] postgres: zażółć")));
        assertThat(invalid.awaitLines(1)).containsExactly("not syslog");
    }

    @Test
    void firehoseGetsNdjsonFromCsvAlsoThroughALoopedFailure(Sandbox sandbox) {
        LocalDeliveryStream stream = sandbox.aws().firehose().createDeliveryStream(sandbox.uniqueName("delivery"));
        sandbox.aws()
                .inject(Fault.rejectEntries(entry -> entry.text().contains("\"b\"")).stream(stream.name())
                        .times(1));
        Processor publisher = sandbox.awsProcessor(
                        "PutKinesisFirehose",
                        Map.of(
                                "Amazon Kinesis Firehose Delivery Stream Name", stream.name(),
                                "Input Format", "RECORDS",
                                "Record Reader",
                                        sandbox.group()
                                                .addService("CSVReader", Map.of())
                                                .id(),
                                "Record Writer",
                                        sandbox.group()
                                                .addService("JsonRecordSetWriter", Map.of())
                                                .id(),
                                "Retry Timeout", "0 sec"))
                .autoTerminate("success", "invalid")
                .configure(Map.of("penaltyDuration", "0 sec"));
        sandbox.group().connect(publisher, publisher, "failure");
        Feed feed = sandbox.feed(publisher);
        sandbox.group().start();

        feed.send("id,n\na,1\nb,2\nc,3\n".getBytes(UTF_8), Map.of());

        awaitSent(publisher, 3);
        assertThat(new String(stream.delivered(), UTF_8))
                .isEqualTo("{\"id\":\"a\",\"n\":1}\n{\"id\":\"c\",\"n\":3}\n{\"id\":\"b\",\"n\":2}\n");
    }

    @Test
    void aDeadLetterIsCountedAsParkedOnlyWhenNiFiStopsRetrying(Sandbox sandbox) {
        Processor publisher = sandbox.awsProcessor(
                        "PutKinesisStream", Map.of("Stream Name", sandbox.uniqueName("missing")))
                .autoTerminate("success", "invalid")
                .configure(
                        Map.of("retriedRelationships", List.of("failure"), "retryCount", 3, "penaltyDuration", "1 ms"));
        Capture parked = sandbox.capture(publisher, "failure");
        Feed feed = sandbox.feed(publisher);
        sandbox.group().start();

        feed.send(new byte[1], Map.of("record.error.message", "Invalid JSON"));

        await("the dead letter").until(() -> parked.flowFiles().size() == 1);
        await("the counter").until(() -> publisher.counter("Dead Letters Parked"), count -> count == 1);
        assertThat(publisher.counter("Messages Retried")).isEqualTo(3);
    }
}
