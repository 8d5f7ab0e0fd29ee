package io.nifikinesis.processors.consume;

import io.nifikinesis.aws.AwsClients;
import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.processors.AwsProperties;
import io.nifikinesis.shards.LedgerFormat;
import java.io.IOException;
import java.util.Map;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;

/** Deregisters the fan-out consumers that a deleted processor had registered, since AWS bills them by the hour. */
public final class ConsumerCleanUp {

    private ConsumerCleanUp() {}

    public static void run(ProcessContext context, ComponentLog log) throws IOException {
        Map<String, String> state =
                new ClusterState(context.getStateManager()).read().values();
        if (state.isEmpty()) {
            return;
        }
        for (String arn : LedgerFormat.read(state).consumers().values()) {
            try (AwsClients clients = new AwsClients(AwsProperties.settings(context))) {
                clients.kinesis().deregisterStreamConsumer(request -> request.consumerARN(arn));
            } catch (RuntimeException e) {
                AwsFailure failure = AwsFailure.of(e);
                // Every node of a cluster tries, and one is first.
                if (failure.kind() != AwsFailure.Kind.NOT_FOUND) {
                    log.warn("The fan-out consumer %s is still registered and billed, so deregister it by hand: %s"
                            .formatted(arn, failure.explain("kinesis:DeregisterStreamConsumer")));
                }
            }
        }
    }
}
