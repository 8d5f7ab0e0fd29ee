package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Feed;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StoredRecord;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import io.nifikinesis.testkit.snowpipe.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** sink-stream.json and sink-snowflake.json, added to a flow that exists. */
@ExtendWith(SandboxExtension.class)
class SinksIT {
    /** Values that a trip through doubles or an inferred schema would change. */
    private static final List<String> RECORDS = records("""
            {"n":%1$d,"price":1.10,"pi":3.14159265358979323846264338,"big":1e3,"zip":%2$s,"city":"東京"}""");

    /** A VARIANT keeps the values, but neither the order of keys nor the spelling of numbers. */
    private static final List<String> VARIANTS = records("""
            {"big":1000,"city":"東京","n":%1$d,"pi":3.14159265358979323846264338,"price":1.1,"zip":%2$s}""");

    @ParameterizedTest
    @ValueSource(strings = {"lines", "array"})
    void eachFailedRecordBecomesOneMessageUnchanged(String shape, Sandbox sandbox) {
        LocalStream dlq = sandbox.stream(2);
        send(sandbox, streamSink(sandbox, dlq), "Failed Records", content(shape), Map.of());

        await("the dead letters")
                .until(() -> dlq.recordCount() >= 5000 && sandbox.group().queued() == 0);
        assertSame(RECORDS, dlq.records().stream().map(StoredRecord::text).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"lines", "array"})
    void eachFailedRecordBecomesOneRowUnchanged(String shape, Sandbox sandbox) {
        try (LocalSnowpipe snowpipe = LocalSnowpipe.start()) {
            Table table = snowpipe.createDeadLetterTable(LocalParameters.TABLE);
            send(sandbox, tableSink(sandbox, snowpipe), "Failed Records", content(shape), Map.of());

            await("the rows")
                    .until(() -> table.size() >= 5000 && sandbox.group().queued() == 0);
            assertSame(
                    VARIANTS,
                    table.rows().stream()
                            .map(row -> row.get("STRUCTURED_PAYLOAD"))
                            .toList());
        }
    }

    @Test
    void aMessageThatFailedFurtherDownKeepsItsKey(Sandbox sandbox) {
        LocalStream dlq = sandbox.stream(1);
        send(sandbox, streamSink(sandbox, dlq), "Failed Messages", "a,b", Map.of("aws.kinesis.partition.key", "k"));

        await("the dead letter").until(() -> dlq.recordCount() == 1);
        assertThat(Samples.contents(dlq)).containsExactly(new Samples.Message("k", "a,b".getBytes(UTF_8)));
    }

    @ParameterizedTest
    @CsvSource({"Failed Messages, Send dead letters", "Failed Records, Send failed records"})
    void whatFailedFurtherDownIsNotLoopedIntoItsOwnStream(String port, String publisher, Sandbox sandbox) {
        LocalStream source = sandbox.stream(1);
        Group sink = streamSink(sandbox, source);
        send(sandbox, sink, port, "{}", Map.of("aws.kinesis.stream.arn", source.arn()));

        await("the parking lot").until(() -> sink.processor(publisher).counter("Dead Letters Parked") == 1);
        assertThat(source.recordCount()).isZero();
    }

    @Test
    void aMessageWithoutAReasonGetsOneInOpenflowsOwnTable(Sandbox sandbox) {
        try (LocalSnowpipe snowpipe = LocalSnowpipe.start()) {
            Table table = snowpipe.createOpenflowTable(LocalParameters.TABLE);
            send(sandbox, tableSink(sandbox, snowpipe), "Failed Messages", "a,b", Map.of());

            await("the row").until(() -> table.size() == 1);
            assertThat(table.rows().getFirst())
                    .containsEntry("RAW_PAYLOAD", "a,b")
                    .containsEntry("ERROR_MESSAGE", "Sent to the port Failed Messages with no record.error.message");
        }
    }

    @Test
    void managedAuthenticationNeedsNoAccountOrKey(Sandbox sandbox) {
        Group sink = sandbox.group()
                .upload(
                        Checkout.flow("sink-snowflake"),
                        Map.of(
                                "Snowflake Authentication",
                                "SNOWFLAKE_MANAGED",
                                "Snowflake Endpoint",
                                "https://127.0.0.1",
                                "DLQ Database",
                                "D",
                                "DLQ Schema",
                                "S"));

        await("a valid flow")
                .untilAsserted(() -> assertThat(sink.validationErrors()).isEmpty());
    }

    private static Group streamSink(Sandbox sandbox, LocalStream dlq) {
        sandbox.credentials();
        return sandbox.group()
                .upload(
                        Checkout.flow("sink-stream"),
                        Map.of(
                                "DLQ Stream", dlq.name(),
                                "AWS Region", LocalAws.REGION,
                                "Kinesis Endpoint", sandbox.aws().endpoint().toString()));
    }

    private static Group tableSink(Sandbox sandbox, LocalSnowpipe snowpipe) {
        return sandbox.group().upload(Checkout.flow("sink-snowflake"), LocalParameters.snowflake(snowpipe));
    }

    private static void send(Sandbox sandbox, Group sink, String port, String content, Map<String, String> attributes) {
        Feed feed = sandbox.feed(sink.inputPort(port));
        feed.send(content.getBytes(UTF_8), attributes);
        sandbox.group().start();
    }

    private static String content(String shape) {
        return shape.equals("array") ? "[\n" + String.join(",\n", RECORDS) + "\n]" : String.join("\n", RECORDS);
    }

    private static List<String> records(String format) {
        return IntStream.range(0, 5000)
                .mapToObj(n -> format.formatted(n, n % 2 == 0 ? "\"007\"" : "7"))
                .toList();
    }

    private static void assertSame(List<String> expected, List<String> found) {
        assertThat(found.stream().sorted()).isEqualTo(expected.stream().sorted().toList());
    }
}
