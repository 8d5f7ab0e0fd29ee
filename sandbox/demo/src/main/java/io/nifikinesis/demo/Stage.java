package io.nifikinesis.demo;

import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import java.nio.file.Path;
import java.util.Map;

/** Where the demo plays: a process group, the local services, and a folder for what enters and leaves the flows. */
public record Stage(Group group, LocalAws aws, LocalSnowpipe snowpipe, Path folder) {

    @SafeVarargs
    final Group upload(String flow, Map<String, String>... parameters) {
        return group.upload(Checkout.flow(flow), LocalParameters.kinesis(aws.endpoint(), parameters));
    }
}
