package io.nifikinesis.systemtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.realnifi.StandIns;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Provokes the failures whose causes quote a payload or a token, and searches all that NiFi keeps about them. */
@ExtendWith(SandboxExtension.class)
class LeakIT {

    private static final String PAYLOAD = "cardnumber4111";
    private static final String BAD_JSON = "{\"card\":" + PAYLOAD.repeat(1000) + "}";
    private static final byte[] GZIP_START = {0x1f, (byte) 0x8b, 8};
    private static final int LONGEST_ATTRIBUTE = 1000;

    /** The start of every JWT: {" in Base64. */
    private static final String JWT = "eyJ";

    @Test
    void aConsumerNeverQuotesAMessageThatItCannotRead(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(1);
        stream.put("key", BAD_JSON);
        stream.put("key", Bytes.concat(GZIP_START, BAD_JSON.getBytes(UTF_8)));
        List<Processor> consumers = new ArrayList<>();
        for (Map<String, String> settings : List.of(
                Map.of("Processing Strategy", "JSON"),
                Map.of("Payload Decoding", "GZIP"),
                Map.of("Payload Decoding", "CLOUDWATCH_LOGS"),
                Map.of("Processing Strategy", "RECORD"))) {
            consumers.add(sandbox.awsProcessor("ConsumeKinesis", Map.of("Stream Name", stream.name()))
                    .set(settings)
                    .autoTerminate("success"));
        }
        consumers.getLast().set(recordServices(sandbox.group()));
        List<Capture> failures = consumers.stream()
                .map(consumer -> sandbox.capture(consumer, "parse.failure"))
                .toList();

        run(sandbox, consumers, failures);

        assertNothingLeaked(sandbox, consumers, failures);
    }

    @Test
    void aPublisherNeverQuotesAMessageThatItCannotSend(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(1);
        List<Processor> publishers = List.of(
                publisher(sandbox, "PutKinesisRecord", stream).set(Map.of("Input Format", "JSON")),
                publisher(sandbox, "PutKinesisRecord", stream).set(recordServices(sandbox.group())),
                publisher(sandbox, "PutKinesisStream", stream));
        List<Capture> failures = publishers.stream()
                .map(each -> sandbox.capture(each, "failure", "invalid"))
                .toList();
        publishers.forEach(each -> sandbox.feed(each).send(BAD_JSON.getBytes(UTF_8), Map.of()));

        try (Fault unused = sandbox.aws()
                .inject(Fault.fail(AwsError.VALIDATION)
                        .message("1 validation error detected: Value '" + BAD_JSON
                                + "' at 'records.1.member.data' failed to satisfy constraint")
                        .on(Operation.PUT_RECORDS)
                        .stream(stream.name()))) {
            run(sandbox, publishers, failures);
        }

        assertNothingLeaked(sandbox, publishers, failures);
    }

    /** AWS explains a signature that it refuses by quoting the request's headers. */
    @Test
    void theSessionTokenReachesKinesisAndNoMessageAboutIt(Sandbox sandbox) {
        sandbox.useOwnAws();
        LocalStream stream = sandbox.stream(1);
        Map<String, String> fromEnvironment = Map.of(
                "AWS Credentials Provider Service",
                sandbox.group()
                        .addService(StandIns.CREDENTIALS_SERVICE, Map.of("default-credentials", "true"))
                        .id());
        Processor consumer = sandbox.awsProcessor("ConsumeKinesis", Map.of("Stream Name", stream.name()))
                .set(fromEnvironment)
                .autoTerminate("success", "parse.failure");
        Processor publisher = publisher(sandbox, "PutKinesisStream", stream)
                .set(fromEnvironment)
                .set(Map.of("Retry Timeout", "1 sec"));
        List<Capture> failures = List.of(sandbox.capture(publisher, "failure", "invalid"));
        sandbox.feed(publisher).send(PAYLOAD.getBytes(UTF_8), Map.of());
        sandbox.aws()
                .inject(Fault.fail(AwsError.INVALID_SIGNATURE)
                        .message("The Canonical String should have been 'x-amz-security-token:" + StandIns.SESSION_TOKEN
                                + "'"));

        run(sandbox, List.of(consumer, publisher), failures);
        Patience.await("the consumer's bulletin")
                .until(() -> consumer.bulletins().toString().contains("InvalidSignature"));
        sandbox.group().stop();

        assertThat(sandbox.aws().credentials().seen()).contains(StandIns.SESSION_TOKEN);
        assertThat(consumer.verify().toString()).contains("InvalidSignature").doesNotContain(StandIns.SESSION_TOKEN);
        assertNothingLeaked(sandbox, List.of(publisher), failures);
    }

    @Test
    void theWayToSnowflakeShowsNoKeyTokenOrRow(Sandbox sandbox) {
        try (LocalSnowpipe snowpipe = LocalSnowpipe.start()) {
            var table = snowpipe.createDeadLetterTable(LocalParameters.TABLE);
            LocalStream source = sandbox.stream(1);
            source.put("key", BAD_JSON);
            Pipeline pipeline = Pipeline.toSnowflake(sandbox, source, snowpipe);
            pipeline.hurryRetries();
            pipeline.publisher().set(Map.of("Channel Insert Timeout", "1 sec"));
            List<Processor> processors = List.of(pipeline.flow().processor("Wrap messages"), pipeline.publisher());
            snowpipe.faults().down(true);

            run(sandbox, processors, List.of());
            Patience.await("a failure").until(() -> pipeline.publisher().counter("Rows Failed") > 0);
            snowpipe.faults().down(false);
            source.put("key", BAD_JSON);
            Patience.await("a row").until(() -> !table.rows().isEmpty());

            assertNothingLeaked(sandbox, processors, List.of());
            assertThat(sandbox.node().log())
                    .doesNotContain(snowpipe.privateKeyPem().lines().toList().get(5));
        }
    }

    private static Processor publisher(Sandbox sandbox, String type, LocalStream stream) {
        return sandbox.awsProcessor(type, Map.of("Stream Name", stream.name()))
                .configure(Map.of("penaltyDuration", "0 sec"))
                .autoTerminate("success");
    }

    private static Map<String, String> recordServices(Group group) {
        return Map.of(
                "Record Reader", group.addService("JsonTreeReader", Map.of()).id(),
                "Record Writer",
                        group.addService("JsonRecordSetWriter", Map.of()).id());
    }

    /** At the bulletin level DEBUG, all that a processor logs becomes a bulletin. */
    private static void run(Sandbox sandbox, List<Processor> processors, List<Capture> failures) {
        processors.forEach(processor -> processor.configure(Map.of("bulletinLevel", "DEBUG")));
        sandbox.group().start();
        Patience.await("the failures")
                .until(() ->
                        failures.stream().noneMatch(each -> each.flowFiles().isEmpty()));
    }

    private static void assertNothingLeaked(Sandbox sandbox, List<Processor> processors, List<Capture> failures) {
        List<String> kept = new ArrayList<>(sandbox.node().log().lines().toList());
        for (Processor processor : processors) {
            kept.add(processor.bulletins().toString());
            kept.add(Patience.await("provenance")
                    .until(processor::provenance, events -> !events.isEmpty())
                    .toString());
        }
        for (Capture capture : failures) {
            Map<String, String> attributes = capture.flowFiles().getFirst().attributes();
            assertThat(attributes.keySet()).anyMatch(name -> name.endsWith("error.message"));
            assertThat(attributes.values()).allMatch(value -> value.length() <= LONGEST_ATTRIBUTE);
            kept.add(attributes.toString());
        }
        for (String secret : List.of(PAYLOAD, StandIns.SECRET_KEY, StandIns.SESSION_TOKEN, JWT)) {
            assertThat(kept.stream().filter(text -> text.contains(secret)))
                    .as(secret)
                    .isEmpty();
        }
    }
}
