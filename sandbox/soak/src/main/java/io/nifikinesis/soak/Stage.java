package io.nifikinesis.soak;

import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Cluster;
import io.nifikinesis.realnifi.Connection;
import io.nifikinesis.realnifi.Feed;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The flow under test: a feed on each node, PutKinesisRecord, a stream, the shipped dlq-to-stream, and a capture. */
final class Stage {

    /** Short queues and a small budget, so that a few seconds of back pressure reach the fetching. */
    static final int QUEUE_LIMIT = 5;

    private static final String BUDGET = "2 MB";

    /** The shipped penalty would keep a dead letter waiting for minutes. */
    private static final Map<String, String> SHORT_PENALTY = Map.of("penaltyDuration", "2 sec");

    final Cluster cluster;
    final LocalAws aws;
    final LocalStream source;
    final LocalStream deadLetters;
    final Group group;
    final List<Feed> feeds;
    final Processor publisher;
    final Processor consumer;
    final Processor deadLetterPublisher;
    final Connection consumed;
    final Connection delivering;
    final Capture delivered;
    final Capture retried;

    private final Group flow;

    Stage(Cluster cluster, LocalAws aws, Path folder, String consumerType) {
        this.cluster = cluster;
        this.aws = aws;
        aws.setQuotas(true);
        source = aws.kinesis().createStream("source", 4);
        deadLetters = aws.kinesis().createStream("dead-letters", 1);
        group = cluster.node(0).api().root().addGroup("Soak");

        feeds = group.addFeeds(cluster.nodes());
        publisher = group.addProcessor(
                        "PutKinesisRecord",
                        LocalParameters.processor(
                                group.addCredentials(),
                                aws.endpoint(),
                                Map.of(
                                        "Stream Name",
                                        source.name(),
                                        "Input Format",
                                        "LINES",
                                        "Stream Partition Key",
                                        "${" + Producer.KEY_ATTRIBUTE + "}",
                                        "Aggregation",
                                        "KPL")))
                .configure(SHORT_PENALTY)
                .autoTerminate("success", "invalid");
        retried = group.addCapture(folder.resolve("retried"));
        group.connect(feeds.getFirst(), publisher, "success");
        group.connect(publisher, publisher, "failure");
        group.connect(publisher, retried, "failure");

        flow = group.upload(
                Checkout.flow("dlq-to-stream"),
                LocalParameters.kinesis(
                        aws.endpoint(),
                        Map.of(
                                "Source Stream",
                                source.name(),
                                "DLQ Stream",
                                deadLetters.name(),
                                "Consumer Type",
                                consumerType,
                                "Application Name",
                                "soak")));
        consumer = flow.processor("Read source stream").set(Map.of("Max Buffered Data", BUDGET));
        deadLetterPublisher = flow.processor("Send dead letters").configure(SHORT_PENALTY);
        delivered = group.addCapture(folder.resolve("delivered"));
        consumed = flow.connection("Good messages");
        consumed.limit(QUEUE_LIMIT);
        delivering = group.connect(flow.outputPort("Messages"), delivered);
        delivering.limit(QUEUE_LIMIT);
    }

    void setConsumerType(String type) {
        insist(() -> flow.parameters().set(Map.of("Consumer Type", type)));
    }

    /** NiFi refuses changes while it elects a coordinator or takes a node back in. */
    static void insist(Runnable change) {
        Patience.await("NiFi to accept a change").ignoreExceptions().untilAsserted(change::run);
    }

    /** Asks every node, since one that has just woken up still believes what it last heard. */
    void awaitWhole() {
        Patience.await("each node to count both")
                .ignoreExceptions()
                .until(() -> cluster.nodes().stream()
                        .allMatch(node -> node.api()
                                        .rest()
                                        .get("/flow/cluster/summary")
                                        .at("/clusterSummary/connectedNodeCount")
                                        .asInt()
                                == cluster.nodes().size()));
        cluster.awaitConnected();
    }
}
