package io.nifikinesis.systemtests;

import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.testkit.LocalAws;
import java.nio.file.Path;

/** The one NiFi and the one set of local AWS services of a test run. */
record SharedServers(Node node, LocalAws aws) implements AutoCloseable {
    static final Path TARGET = Checkout.root().resolve("sandbox/system-tests/target");

    static SharedServers start() {
        Node node = Node.start(Launch.in(TARGET.resolve("nifi")).quickStart());
        node.api().setThreads(32);
        return new SharedServers(node, LocalAws.start());
    }

    @Override
    public void close() {
        node.close();
        aws.close();
    }
}
