package io.nifikinesis.systemtests;

import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Connectable;
import io.nifikinesis.realnifi.Feed;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.realnifi.Service;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** One test's share of the real NiFi and the local AWS services: a process group, and names that no other test has. */
final class Sandbox implements AutoCloseable {
    private static final AtomicInteger NAMES = new AtomicInteger();

    private final SharedServers servers;
    private final Group group;
    private LocalAws aws;
    private Service credentials;

    Sandbox(SharedServers servers, String testName) {
        this.servers = servers;
        this.group = servers.node().api().root().addGroup(testName);
        this.aws = servers.aws();
    }

    Node node() {
        return servers.node();
    }

    Group group() {
        return group;
    }

    /** Other tests use it too, so narrow each fault to a stream, or call {@link #useOwnAws} first. */
    LocalAws aws() {
        return aws;
    }

    /** For a test that sets quotas, latency or the clock, or counts calls. Call it before making streams. */
    LocalAws useOwnAws() {
        aws = LocalAws.start();
        return aws;
    }

    String uniqueName(String prefix) {
        return prefix + "-" + NAMES.incrementAndGet();
    }

    LocalStream stream(int shards) {
        return aws.kinesis().createStream(uniqueName("stream"), shards);
    }

    /** The group's credentials service, which is added on first use. */
    Service credentials() {
        if (credentials == null) {
            credentials = group.addCredentials();
        }
        return credentials;
    }

    /** Adds a processor whose credentials, Region and endpoint lead to {@link #aws}, unless the properties differ. */
    Processor awsProcessor(String type, Map<String, String> properties) {
        return group.addProcessor(type, LocalParameters.processor(credentials(), aws.endpoint(), properties));
    }

    /** Adds a feed, connected to this processor or input port. */
    Feed feed(Connectable to) {
        Feed feed = group.addFeed(folder("feed"));
        group.connect(feed, to, "success");
        return feed;
    }

    /** Adds a capture of these relationships of a processor, or of an output port. */
    Capture capture(Connectable from, String... relationships) {
        Capture capture = group.addCapture(folder("capture"));
        group.connect(from, capture, relationships);
        return capture;
    }

    @Override
    public void close() {
        try {
            group.stop();
        } finally {
            if (!aws.equals(servers.aws())) {
                aws.close();
            }
        }
    }

    Path folder(String prefix) {
        return node().home().resolve("test-data").resolve(uniqueName(prefix));
    }
}
