package io.nifikinesis.processors.put;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import java.util.List;
import org.apache.nifi.util.MockProcessContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Execution(ExecutionMode.CONCURRENT)
class ErrorsTest {
    private final PublisherRig rig = PublisherRig.flowFiles();
    private final LocalStream stream = rig.stream(2);

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "THROUGHPUT_EXCEEDED",
                "INTERNAL_FAILURE",
                "KMS_THROTTLING",
                "TOO_MANY_REQUESTS",
                "SERVICE_UNAVAILABLE",
                "THROTTLING"
            })
    void aPassingFaultIsRetriedByOneLayer(AwsError error) {
        rig.aws.inject(Fault.fail(error).on(Operation.PUT_RECORDS).times(2));

        rig.send("a");

        assertThat(rig.contents("success")).containsExactly("a");
        assertThat(rig.aws.calls(Operation.PUT_RECORDS)).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "ACCESS_DENIED",
                "RESOURCE_NOT_FOUND",
                "KMS_DISABLED",
                "KMS_ACCESS_DENIED",
                "EXPIRED_TOKEN",
                "INVALID_ARGUMENT"
            })
    void anyOtherFaultGoesToFailureAfterOneCall(AwsError error) {
        rig.aws.inject(Fault.fail(error).on(Operation.PUT_RECORDS));

        rig.send("secret payload");

        rig.only("failure").assertAttributeEquals("aws.kinesis.error.code", error.type());
        assertThat(rig.only("failure").isPenalized()).isTrue();
        assertThat(rig.aws.calls(Operation.PUT_RECORDS)).isEqualTo(1);
        assertThat(rig.bulletins())
                .singleElement()
                .asString()
                .contains(error.type(), "orders")
                .doesNotContain("secret");
        assertThat(rig.runner.getCounterValue("Messages Failed")).isEqualTo(1);
    }

    @Test
    void retriesEndAtTheTimeoutAndALaterSuccessClearsTheError() {
        Fault throttling = rig.aws.inject(Fault.rejectEntries(entry -> true));
        rig.set("Retry Timeout", "300 ms").send("a");

        rig.only("failure").assertAttributeEquals("aws.kinesis.error.code", "ProvisionedThroughputExceededException");
        assertThat(rig.aws.calls(Operation.PUT_RECORDS)).isBetween(2L, 6L);

        throttling.remove();
        rig.loopFailuresBack();
        rig.only("success").assertAttributeNotExists("aws.kinesis.error.code");
        rig.only("success").assertAttributeNotExists("aws.kinesis.error.message");
    }

    @Test
    void aLostReplyDuplicatesAndLosesNothing() {
        rig.aws.inject(Fault.dropReply().on(Operation.PUT_RECORDS).times(1));
        rig.enqueue("k", "1");
        rig.enqueue("k", "2");

        rig.run();

        assertThat(PublisherRig.texts(stream)).containsExactly("1", "1", "2");
        assertThat(rig.contents("success")).containsExactly("1", "2");
    }

    @Test
    void aCallThatTimesOutIsRetried() {
        rig.aws.inject(Fault.hang().on(Operation.PUT_RECORDS).times(1));

        rig.set("Communications Timeout", "1 sec").send("a");

        assertThat(PublisherRig.texts(stream)).contains("a");
        assertThat(rig.contents("success")).containsExactly("a");
    }

    @Test
    void theEntryThatSpoilsACallIsFoundAndTheRestAreSent() {
        rig.aws.inject(Fault.fail(AwsError.VALIDATION)
                .when(call ->
                        call.entries().stream().anyMatch(entry -> entry.text().equals("37"))));
        PublisherRig.texts(100, String::valueOf).forEach(rig.runner::enqueue);

        rig.run();

        assertThat(rig.contents("invalid")).containsExactly("37");
        assertThat(PublisherRig.texts(stream)).hasSize(99).doesNotHaveDuplicates();
    }

    @Test
    void aRefusalOfEveryCallMakesNoMessageInvalid() {
        rig.aws.inject(Fault.fail(AwsError.INVALID_ARGUMENT).on(Operation.PUT_RECORDS));
        PublisherRig.texts(200, String::valueOf).forEach(rig.runner::enqueue);

        rig.run();

        assertThat(rig.flowFiles("failure")).hasSize(200);
        assertThat(rig.aws.calls(Operation.PUT_RECORDS)).isLessThan(100);
    }

    @Test
    void putRecordsIsTheOnlyPermissionNeeded() {
        rig.aws.inject(Fault.fail(AwsError.ACCESS_DENIED).on(Operation.LIST_SHARDS, Operation.DESCRIBE_STREAM_SUMMARY));
        rig.aws.inject(Fault.rejectEntries(0.3, 1));
        List<String> messages = PublisherRig.texts(200, String::valueOf);
        messages.forEach(rig.runner::enqueue);

        rig.run();

        assertThat(PublisherRig.texts(stream)).containsExactlyInAnyOrderElementsOf(messages);
        assertThat(verify()).containsExactly("SKIPPED", "SKIPPED");
    }

    @Test
    void verifyFindsAMissingStreamAndStoresNothing() {
        assertThat(verify()).containsExactly("SUCCESSFUL", "SUCCESSFUL");
        rig.set("Stream Name", "missing");
        assertThat(verify()).containsExactly("FAILED", "FAILED");
        assertThat(stream.recordCount()).isZero();
    }

    @Test
    void anArnMustBeInTheRegion() {
        rig.set("Stream Name", "arn:aws:kinesis:eu-west-1:111122223333:stream/orders");
        assertThat(((MockProcessContext) rig.runner.getProcessContext()).validate())
                .singleElement()
                .asString()
                .contains("'Region'", "it is us-east-1", "ARN is in eu-west-1");

        rig.set("Region", "eu-west-1").runner.assertValid();
    }

    private List<String> verify() {
        return rig.verify().stream().map(result -> result.getOutcome().name()).toList();
    }

    @Test
    void rotatedSessionCredentialsAreUsedWithoutARestart() {
        rig.send("a");
        rig.credentials.rotate("second-key", "second-secret", "session-token");
        rig.aws.credentials().acceptOnly("second-key");

        rig.send("b");

        assertThat(rig.contents("success")).containsExactly("a", "b");
    }
}
