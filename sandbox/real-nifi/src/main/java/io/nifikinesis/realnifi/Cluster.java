package io.nifikinesis.realnifi;

import static com.google.common.collect.MoreCollectors.onlyElement;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Two NiFi nodes and their ZooKeeper. */
public final class Cluster implements AutoCloseable {
    private final ZooKeeper zooKeeper;
    private final List<Node> nodes;

    private Cluster(Launch launch) {
        zooKeeper = new ZooKeeper(launch.folder.resolve("zookeeper"));
        nodes = Stream.of("node-0", "node-1")
                .map(name -> new Node(launch, launch.folder.resolve(name), zooKeeper))
                .toList();
    }

    /** Starts a cluster with an empty canvas, and waits until both nodes have joined. */
    public static Cluster start(Launch launch) {
        Cluster cluster = new Cluster(launch);
        cluster.zooKeeper.start();
        cluster.nodes.forEach(Node::spawn);
        cluster.nodes.forEach(Node::awaitReady);
        cluster.awaitConnected();
        return cluster;
    }

    /** Node 0 or 1. What is built through one node's API goes on talking to that node. */
    public Node node(int index) {
        return nodes.get(index);
    }

    public List<Node> nodes() {
        return nodes;
    }

    public ZooKeeper zooKeeper() {
        return zooKeeper;
    }

    /** Waits until both nodes are connected and one is primary. NiFi refuses changes while a node is joining. */
    public void awaitConnected() {
        Patience.await("both nodes to be connected").ignoreExceptions().until(() -> {
            List<JsonNode> members = members(node(0));
            return members.stream()
                                    .filter(member ->
                                            member.path("status").asText().equals("CONNECTED"))
                                    .count()
                            == nodes.size()
                    && members.stream().anyMatch(Cluster::isPrimary)
                    && nodes.stream().allMatch(Node::isReady);
        });
    }

    public Node primary() {
        int port = members(node(0)).stream()
                .filter(Cluster::isPrimary)
                .collect(onlyElement())
                .path("apiPort")
                .asInt();
        return nodes.stream().filter(node -> port(node) == port).collect(onlyElement());
    }

    /** Takes a node out of the cluster while its processors run on, as an operator can. */
    public void disconnect(Node node) {
        setStatus(node, "DISCONNECTING");
    }

    public void reconnect(Node node) {
        setStatus(node, "CONNECTING");
        awaitConnected();
    }

    @Override
    public void close() {
        nodes.forEach(Node::close);
        zooKeeper.close();
    }

    private void setStatus(Node node, String status) {
        Node other = node(1 - nodes.indexOf(node));
        String id = members(other).stream()
                .filter(member -> member.path("apiPort").asInt() == port(node))
                .collect(onlyElement())
                .path("nodeId")
                .asText();
        other.api()
                .rest()
                .put("/controller/cluster/nodes/" + id, Map.of("node", Map.of("nodeId", id, "status", status)));
    }

    private static List<JsonNode> members(Node asked) {
        return asked.api()
                .rest()
                .get("/controller/cluster")
                .at("/cluster/nodes")
                .valueStream()
                .toList();
    }

    private static boolean isPrimary(JsonNode member) {
        return member.path("roles").valueStream().anyMatch(role -> role.asText().equals("Primary Node"));
    }

    private static int port(Node node) {
        return node.api().ui().getPort();
    }
}
