package io.nifikinesis.systemtests;

import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.SelfSigned;
import java.nio.file.Path;

/** The one NiFi and the one set of local AWS services of a test run. */
record SharedServers(Node node, LocalAws aws) implements AutoCloseable {
    static final Path TARGET = Checkout.root().resolve("sandbox/system-tests/target");

    /** The only certificate that this NiFi trusts. */
    static final SelfSigned TRUSTED = SelfSigned.create(TARGET.resolve("trusted.p12"), "ip:127.0.0.1");

    static SharedServers start() {
        Launch launch = Launch.in(TARGET.resolve("nifi")).quickStart();
        TRUSTED.trustProperties().forEach((name, value) -> launch.jvmFlags("-D" + name + "=" + value));
        Node node = Node.start(launch);
        node.api().setThreads(32);
        return new SharedServers(node, LocalAws.start());
    }

    @Override
    public void close() {
        node.close();
        aws.close();
    }
}
