package io.nifikinesis.processors.put;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Samples;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesAndJsonTest {

    @ParameterizedTest
    @ValueSource(strings = {"a\nż b\nc\n", "\uFEFFa\r\nż b\r\nc\r\n", "\n\na\n \t\nż b\n\r\nc"})
    void untidyLinesGiveTheSameMessages(String content) {
        try (PublisherRig rig = PublisherRig.records("LINES").set("Stream Partition Key", "k")) {
            LocalStream stream = rig.stream(1);

            rig.send(content);

            assertThat(PublisherRig.texts(stream)).containsExactly("a", "ż b", "c");
            rig.only("success").assertContentEquals(content);
            rig.only("success").assertAttributeEquals("record.count", "3");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"n\":12345678901234567.891}\n{\"s\":\"007\"}",
                "\uFEFF[\r\n  {\"n\": 12345678901234567.891},\r\n  {\r\n \"s\" : \"007\"}\r\n]\r\n"
            })
    void jsonIsSentTokenForToken(String content) {
        try (PublisherRig rig = PublisherRig.records("JSON").set("Stream Partition Key", "k")) {
            LocalStream stream = rig.stream(1);

            rig.send(content);

            assertThat(PublisherRig.texts(stream)).containsExactly("{\"n\":12345678901234567.891}", "{\"s\":\"007\"}");
        }
    }

    @ConcurrentTest
    void aMissingKeyFieldFallsBackAndBlocksNothing() {
        try (PublisherRig rig = PublisherRig.records("JSON").set("Partition Key Field", " /user/id ")) {
            LocalStream stream = rig.stream(4);
            String keyless = "{\"user\":{\"id\":null}}\n{}\n{\"user\":{\"id\":\"\"}}\n";

            rig.send(keyless + String.join("\n", PublisherRig.texts(97, i -> "{\"user\":{\"id\":" + i + "}}")));
            assertThat(PublisherRig.byKey(stream.records()))
                    .hasSize(100)
                    .containsEntry("96", List.of("{\"user\":{\"id\":96}}"));

            rig.enqueue("fallback", keyless);
            rig.run();
            assertThat(PublisherRig.byKey(stream.records()).get("fallback")).hasSize(3);
        }
    }

    @ConcurrentTest
    void aMisspeltKeyFieldRaisesOneWarningUnlessAnotherKeyApplies() {
        try (PublisherRig rig = PublisherRig.records("JSON").set("Partition Key Field", "/custmer")) {
            rig.stream(1);
            rig.enqueue("fallback", "{\"customer\":1}");
            rig.send("{\"custmer\":2}");
            assertThat(rig.bulletins()).isEmpty();

            rig.send("{\"customer\":3}\n{\"customer\":4}");

            assertThat(rig.bulletins()).singleElement().asString().contains("/custmer", "random key");
        }
    }

    @ConcurrentTest
    void aMissingKeyRaisesNoWarningWhereOrderIsNotAskedFor() {
        try (PublisherRig rig = PublisherRig.records("JSON").set("Partition Key Field", "/k")) {
            rig.stream(1);

            rig.set("Ordering", "NONE").send("{}");

            assertThat(rig.bulletins()).isEmpty();
        }
    }

    @ConcurrentTest
    void aGzippedFileIsRefusedWholeAndNotCutAtItsNewlineBytes() {
        Bytes gzipped = Samples.gzip(String.join("\n", PublisherRig.texts(1000, String::valueOf)));
        byte[] archive = Arrays.copyOfRange(gzipped.array(), gzipped.offset(), gzipped.end());
        for (String format : List.of("LINES", "JSON")) {
            try (PublisherRig rig = PublisherRig.records(format)) {
                LocalStream stream = rig.stream(1);
                rig.runner.enqueue(archive);

                rig.run();

                assertThat(stream.recordCount()).isZero();
                assertThat(rig.only("invalid").toByteArray()).isEqualTo(archive);
                assertThat(rig.bulletins()).singleElement().asString().contains("gzip", "CompressContent");
            }
        }
    }

    @ConcurrentTest
    void aLineThatCannotBeSentCostsOnlyItselfAndStaysWhole() {
        try (PublisherRig rig = PublisherRig.records("LINES")) {
            LocalStream stream = rig.stream(1);
            String large = "x".repeat(2_000_000);
            String huge = "y".repeat(11_000_000);

            rig.send(String.join("\r\n", "a", large, "b", huge, "c"));

            assertThat(PublisherRig.texts(stream)).containsExactlyInAnyOrder("a", "b", "c");
            assertThat(rig.only("invalid").getContent().lines().toList().equals(List.of(large, huge)))
                    .isTrue();
            rig.only("invalid").assertAttributeEquals("record.count", "2");
            rig.only("invalid").assertAttributeEquals("records.sent", "3");
            assertThat(rig.contents("success")).containsExactly("a\nb\nc\n");
        }
    }

    @ConcurrentTest
    void aFailedValueThatIsAnArrayIsStillOneMessageOnItsNextTry() {
        try (PublisherRig rig = PublisherRig.records("JSON").set("Retry Timeout", "0 sec")) {
            LocalStream stream = rig.stream(1);
            rig.aws.inject(
                    Fault.rejectEntries(entry -> entry.text().equals("[3,4]")).times(1));

            rig.send("[1,2]\n[3,4]\n");
            rig.loopFailuresBack();

            assertThat(PublisherRig.texts(stream)).containsExactly("[1,2]", "[3,4]");
        }
    }

    @ConcurrentTest
    void aKeyThatFailsTakesItsLaterLinesAlongSoThatALoopKeepsItsOrder() {
        try (PublisherRig rig =
                PublisherRig.records("JSON").set("Retry Timeout", "0 sec").set("Partition Key Field", "/k")) {
            LocalStream stream = rig.stream(8);
            rig.aws.inject(Fault.rejectEntries(entry -> entry.text().equals("{\"k\":7,\"n\":507}"))
                    .times(1));

            rig.send(String.join("\n", PublisherRig.texts(10_000, i -> "{\"k\":%d,\"n\":%d}".formatted(i % 500, i))));
            rig.only("failure").assertAttributeEquals("record.count", "19");
            rig.loopFailuresBack();

            assertThat(stream.recordCount()).isEqualTo(10_000);
            assertThat(PublisherRig.byKey(stream.records()).get("7"))
                    .isEqualTo(PublisherRig.texts(20, i -> "{\"k\":7,\"n\":%d}".formatted(i * 500 + 7)));
        }
    }

    @ConcurrentTest
    void aFlowFileWithNothingStoredFailsUnchangedAndAnEmptyOneSucceeds() {
        try (PublisherRig rig = PublisherRig.records("LINES")) {
            rig.send("a\r\n\r\nb");
            rig.send("");

            assertThat(rig.contents("failure")).containsExactly("a\r\n\r\nb");
            rig.only("success").assertAttributeEquals("record.count", "0");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOutageFailsALargeFlowFileWithoutTryingEachLine(boolean listsShards) {
        try (PublisherRig rig = PublisherRig.records("LINES").set("Retry Timeout", "300 ms")) {
            rig.stream(1);
            rig.aws.inject(Fault.rejectEntries(entry -> true));
            if (!listsShards) {
                rig.aws.inject(Fault.fail(AwsError.ACCESS_DENIED).on(Operation.LIST_SHARDS));
            }

            rig.send("x\n".repeat(300_000));

            rig.only("failure").assertAttributeEquals("record.count", "300000");
            assertThat(rig.aws.rejectedEntries()).isLessThan(50_000);
        }
    }

    @ConcurrentTest
    void aKeyFieldMustSuitTheFormat() {
        try (PublisherRig rig = PublisherRig.records("JSON").set("Partition Key Field", "/items[0]/sku")) {
            rig.runner.assertNotValid();
            rig.set("Input Format", "LINES").runner.assertValid();
        }
    }
}
