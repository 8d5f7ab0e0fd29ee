package io.nifikinesis.processors.put;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalDeliveryStream;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StoredRecord;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

class RetryTest {

    private static Fault rejectOnce(String... texts) {
        Set<String> left = ConcurrentHashMap.newKeySet();
        left.addAll(List.of(texts));
        return Fault.rejectEntries(entry -> left.remove(entry.text().strip()));
    }

    private static List<List<String>> recordPuts(LocalAws aws) {
        List<List<String>> puts = new CopyOnWriteArrayList<>();
        aws.onCall(call -> {
            if (!call.entries().isEmpty()) {
                puts.add(call.entries().stream()
                        .map(entry -> entry.text().strip())
                        .toList());
            }
        });
        return puts;
    }

    @ConcurrentTest
    void onlyRejectedEntriesAreSentAgain() {
        try (PublisherRig rig = PublisherRig.flowFiles()) {
            LocalStream stream = rig.stream(2);
            List<List<String>> puts = recordPuts(rig.aws);
            rig.aws.inject(rejectOnce("3", "7"));
            List<String> messages = PublisherRig.texts(10, String::valueOf);
            messages.forEach(text -> rig.enqueue("key" + text, text));

            rig.run();

            assertThat(puts.getFirst()).hasSize(10);
            assertThat(puts.stream().skip(1).flatMap(List::stream)).containsExactlyInAnyOrder("3", "7");
            assertThat(PublisherRig.texts(stream)).containsExactlyInAnyOrderElementsOf(messages);
            for (StoredRecord stored : stream.records()) {
                assertThat(rig.flowFiles("success")).anySatisfy(flowFile -> {
                    flowFile.assertContentEquals(stored.text());
                    flowFile.assertAttributeEquals("aws.kinesis.sequence.number", stored.sequenceNumber());
                    flowFile.assertAttributeEquals("aws.kinesis.shard.id", stored.shardId());
                });
            }
            assertThat(rig.runner.getCounterValue("Messages Sent")).isEqualTo(10);
        }
    }

    @ConcurrentTest
    void onlyRejectedFirehoseRecordsAreSentAgain() {
        try (PublisherRig rig = PublisherRig.firehose("LINES")) {
            LocalDeliveryStream stream = rig.deliveryStream();
            List<List<String>> puts = recordPuts(rig.aws);
            rig.aws.inject(rejectOnce("3", "7"));
            List<String> lines = PublisherRig.texts(10, String::valueOf);

            rig.send(String.join("\n", lines));

            assertThat(puts.stream().skip(1).flatMap(List::stream)).containsExactlyInAnyOrder("3", "7");
            assertThat(new String(stream.delivered(), UTF_8).lines()).containsExactlyInAnyOrderElementsOf(lines);
            rig.only("success").assertAttributeEquals("record.count", "10");
        }
    }

    @ConcurrentTest
    void eachPartOfAFlowFileEndsInItsOwnRelationship() {
        try (PublisherRig rig =
                PublisherRig.records("JSON").set("Retry Timeout", "0 sec").set("Partition Key Field", "/k")) {
            LocalStream stream = rig.stream(1);
            rig.aws.inject(rejectOnce("{\"k\":\"b\"}"));

            rig.send("{\"k\":\"a\"}\n{\"k\":\"b\"}\n{\"k\": oops}\n{\"k\":\"c\"}");

            assertThat(rig.contents("success")).containsExactly("{\"k\":\"a\"}\n{\"k\":\"c\"}\n");
            assertThat(rig.contents("failure")).containsExactly("{\"k\":\"b\"}\n");
            assertThat(rig.contents("invalid")).containsExactly("{\"k\": oops}\n");
            rig.loopFailuresBack();
            assertThat(stream.records()).extracting(StoredRecord::partitionKey).containsExactly("a", "c", "b");
        }
    }
}
