package io.nifikinesis.systemtests;

import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import java.util.HashMap;
import java.util.Map;

/** One of the two complete flows as shipped, not yet started, with a capture of its good messages. */
record Pipeline(Group flow, Capture output, Processor publisher) {

    static Pipeline toStream(Sandbox sandbox, LocalStream source, String dlq, Map<String, String> parameters) {
        Map<String, String> all = new HashMap<>(parameters);
        all.put("DLQ Stream", dlq);
        return upload(sandbox, "dlq-to-stream", "Send dead letters", source, all);
    }

    static Pipeline toSnowflake(Sandbox sandbox, LocalStream source, LocalSnowpipe snowpipe) {
        return upload(sandbox, "dlq-to-snowflake", "Insert dead letters", source, LocalParameters.snowflake(snowpipe));
    }

    Processor consumer() {
        return flow.processor("Read source stream");
    }

    /** Shortens the waits between tries, and leaves their number alone. */
    void hurryRetries() {
        publisher.configure(Map.of("penaltyDuration", "50 ms", "yieldDuration", "50 ms"));
    }

    private static Pipeline upload(
            Sandbox sandbox, String name, String publisher, LocalStream source, Map<String, String> parameters) {
        Group flow = sandbox.group()
                .upload(
                        Checkout.flow(name),
                        LocalParameters.kinesis(
                                sandbox.aws().endpoint(), Map.of("Source Stream", source.name()), parameters));
        return new Pipeline(flow, sandbox.capture(flow.outputPort("Messages")), flow.processor(publisher));
    }
}
