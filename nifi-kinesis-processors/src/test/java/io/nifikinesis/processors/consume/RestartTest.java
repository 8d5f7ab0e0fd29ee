package io.nifikinesis.processors.consume;

import static io.nifikinesis.payload.Samples.gzip;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.kinesis.agg.AggRecord;
import io.nifikinesis.ConcurrentTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.state.Scope;

/** Where the checkpoint stands after records that are more, or less, than one good message. */
class RestartTest extends ConsumerTestBase {

    @ConcurrentTest
    void theCheckpointPassesABadMessage() {
        consumer.set("Processing Strategy", "JSON");
        List.of("{\"a\":1}", "{\"a\":3}", "{\"a\":").forEach(message -> stream.put("key", message));
        consumer.read(2);
        consumer.stop();
        stream.put("key", "{\"a\":4}");

        assertThat(consumer.read(3)).containsExactly("{\"a\":1}", "{\"a\":3}", "{\"a\":4}");
        consumer.runner.assertTransferCount("parse.failure", 1);
    }

    @ConcurrentTest
    void aCrashBeforeAnAggregatesCheckpointBringsBackEveryMember() throws IOException {
        consumer.set("Processing Strategy", "FLOW_FILE");
        consumer.set("Payload Decoding", "GZIP");
        stream.put("plain", "first");
        consumer.read(1);
        consumer.stop();
        Map<String, String> beforeTheCrash = consumer.state();
        AggRecord aggregate = new AggRecord();
        for (String key : List.of("a", "b", "c")) {
            aggregate.addUserRecord(key, null, gzip("from " + key).stream().readAllBytes());
        }
        stream.put("a", aggregate.toRecordBytes());
        consumer.read(4);
        consumer.stop();

        consumer.runner.getStateManager().setState(beforeTheCrash, Scope.CLUSTER);
        consumer.runner.clearTransferState();

        assertThat(consumer.read(3)).containsExactly("from a", "from b", "from c");
        assertThat(consumer.runner.getFlowFilesForRelationship("success"))
                .map(flowFile -> flowFile.getAttribute("aws.kinesis.partition.key")
                        + flowFile.getAttribute("aws.kinesis.last.subsequence.number"))
                .containsExactly("a0", "b1", "c2");
    }
}
