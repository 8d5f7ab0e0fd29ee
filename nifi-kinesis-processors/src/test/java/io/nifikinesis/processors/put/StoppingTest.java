package io.nifikinesis.processors.put;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.StoredRecord;

class StoppingTest {

    /** Stops the processor once "a" is stored and "b" has been rejected, so that "c" has not been tried. */
    private static void stopHalfWay(PublisherRig rig) {
        Fault stop = rig.aws.inject(Fault.rejectEntries(entry -> {
            boolean second = entry.text().contains("b");
            if (second) {
                ((AbstractPutProcessor) rig.runner.getProcessor()).stopSending();
            }
            return second;
        }));
        rig.enqueue("k", "[\"a\"]\n[\"b\"]\n[\"c\"]");
        Runs.until(rig.runner, () -> stop.hits() > 0);
        Runs.stop(rig.runner);
        stop.remove();
        rig.runner.assertQueueNotEmpty();
    }

    @ConcurrentTest
    void aHalfSentFlowFileGoesOnWhereItStopped() {
        try (PublisherRig rig = PublisherRig.records("JSON")) {
            LocalStream stream = rig.stream(1);
            stopHalfWay(rig);

            rig.set("Retry Timeout", "1 min").run();

            assertThat(PublisherRig.texts(stream)).containsExactly("[\"a\"]", "[\"b\"]", "[\"c\"]");
            rig.only("success").assertAttributeEquals("records.sent", "3");
        }
    }

    @ConcurrentTest
    void itStartsAgainIfNewSettingsGiveOtherMessages() {
        try (PublisherRig rig = PublisherRig.records("JSON")) {
            LocalStream stream = rig.stream(1);
            stopHalfWay(rig);

            rig.set("Partition Key Field", "/0").run();

            assertThat(stream.records())
                    .extracting(StoredRecord::partitionKey)
                    .containsExactlyInAnyOrder("k", "a", "b", "c");
        }
    }

    @ConcurrentTest
    void aFallbackKeyThatChangesRepeatsNothing() {
        try (PublisherRig rig = PublisherRig.records("JSON")) {
            LocalStream stream = rig.stream(1);
            stopHalfWay(rig);

            rig.set("Stream Partition Key", "other").run();

            assertThat(stream.records()).extracting(StoredRecord::partitionKey).containsExactly("k", "other", "other");
        }
    }
}
