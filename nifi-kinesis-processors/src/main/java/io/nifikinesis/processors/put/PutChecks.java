package io.nifikinesis.processors.put;

import com.google.common.base.Strings;
import io.nifikinesis.aws.AwsClients;
import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.StreamCalls;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.processors.AwsProperties;
import io.nifikinesis.processors.Checks;
import io.nifikinesis.publish.FirehoseService;
import io.nifikinesis.publish.KinesisService;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.context.PropertyContext;

/** Verify. It stores nothing. */
final class PutChecks {

    private PutChecks() {}

    static List<ConfigVerificationResult> run(Target target, PropertyContext context, Map<String, String> attributes) {
        Checks checks = new Checks();
        String name = context.getProperty(target.nameProperty)
                .evaluateAttributeExpressions(attributes)
                .getValue();
        StreamRef stream;
        try {
            stream = target.parse(Strings.nullToEmpty(name));
        } catch (IllegalArgumentException e) {
            checks.add(
                    target.nameProperty.getName(),
                    ConfigVerificationResult.Outcome.FAILED,
                    "With these attributes it gives no usable name: " + e.getMessage());
            return checks.results();
        }
        try (AwsClients clients = new AwsClients(AwsProperties.settings(context))) {
            if (target == Target.STREAM) {
                stream(checks, new KinesisService(clients.kinesis()), stream);
            } else {
                FirehoseService firehose = new FirehoseService(clients.firehose());
                optional(
                        checks,
                        "firehose:DescribeDeliveryStream",
                        () -> firehose.checkWritable(stream),
                        "Sending does not need it.");
            }
        }
        return checks.results();
    }

    private static void stream(Checks checks, KinesisService kinesis, StreamRef stream) {
        optional(
                checks,
                StreamCalls.DESCRIBE,
                () -> "The stream takes records of up to %d bytes."
                        .formatted(KinesisService.maxRecordBytes(kinesis.summary(stream))),
                "Without it, records are limited to 1 MiB unless 'Max Record Size' is set, and none is aggregated.");
        optional(
                checks,
                StreamCalls.LIST,
                () -> "The stream has %d open shard(s)."
                        .formatted(kinesis.shards(stream).byFirstHash().size()),
                "Without it, backoff alone sets the pace.");
    }

    /** A step whose permission the publisher can do without. */
    private static void optional(Checks checks, String action, Supplier<String> finding, String withoutIt) {
        try {
            checks.add(action, ConfigVerificationResult.Outcome.SUCCESSFUL, finding.get());
        } catch (RuntimeException e) {
            AwsFailure failure = AwsFailure.of(e);
            if (failure.kind() == AwsFailure.Kind.DENIED) {
                checks.add(action, ConfigVerificationResult.Outcome.SKIPPED, "This action is denied. " + withoutIt);
            } else {
                checks.add(action, ConfigVerificationResult.Outcome.FAILED, failure.explain(action));
            }
        }
    }
}
