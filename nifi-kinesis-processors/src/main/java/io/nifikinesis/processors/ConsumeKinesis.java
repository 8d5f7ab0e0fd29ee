package io.nifikinesis.processors;

import com.google.common.collect.ImmutableSet;
import io.nifikinesis.fetch.Batch;
import io.nifikinesis.fetch.Standing;
import io.nifikinesis.fetch.StreamReader;
import io.nifikinesis.processors.consume.ClusterState;
import io.nifikinesis.processors.consume.ConsumeChecks;
import io.nifikinesis.processors.consume.ConsumeProperties;
import io.nifikinesis.processors.consume.ConsumerCleanUp;
import io.nifikinesis.processors.output.BatchOrigin;
import io.nifikinesis.processors.output.BatchWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.Stateful;
import org.apache.nifi.annotation.behavior.SystemResource;
import org.apache.nifi.annotation.behavior.SystemResourceConsideration;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.annotation.lifecycle.OnRemoved;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.annotation.lifecycle.OnShutdown;
import org.apache.nifi.annotation.lifecycle.OnStopped;
import org.apache.nifi.annotation.lifecycle.OnUnscheduled;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.controller.NodeTypeProvider;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.AbstractSessionFactoryProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.ProcessSessionFactory;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.scheduling.ExecutionNode;
import org.jspecify.annotations.Nullable;

@Tags({"nifi-kinesis", "amazon", "aws", "kinesis", "stream", "consume", "record", "json", "dead letter"})
@CapabilityDescription("""
        nifi-kinesis: reads an Amazon Kinesis data stream, at least once and with each partition key in order, also \
        across splits and merges. A message that cannot be parsed goes alone, byte for byte, to parse.failure. \
        Checkpoints live in NiFi's state, so no DynamoDB table is needed.""")
@InputRequirement(InputRequirement.Requirement.INPUT_FORBIDDEN)
@Stateful(
        scopes = {Scope.CLUSTER, Scope.LOCAL},
        description = """
                Each shard's checkpoint and the node that reads it, in cluster state, which a standalone NiFi keeps \
                locally. Clearing the state rewinds to 'Initial Stream Position'.""")
@SystemResourceConsideration(
        resource = SystemResource.MEMORY,
        description = "Holds up to 'Max Buffered Data' on each node, plus one reply of about 10 MiB.")
@WritesAttributes({
    @WritesAttribute(attribute = Attributes.STREAM_NAME, description = "The stream's name."),
    @WritesAttribute(attribute = Attributes.STREAM_ARN, description = "The stream's ARN."),
    @WritesAttribute(attribute = Attributes.SHARD_ID, description = "The shard that the messages came from."),
    @WritesAttribute(attribute = Attributes.PARTITION_KEY, description = "The last message's partition key."),
    @WritesAttribute(
            attribute = Attributes.FIRST_SEQUENCE_NUMBER,
            description = "The first message's sequence number."),
    @WritesAttribute(
            attribute = Attributes.FIRST_SUBSEQUENCE_NUMBER,
            description = "Its place in its aggregate, or 0."),
    @WritesAttribute(attribute = Attributes.LAST_SEQUENCE_NUMBER, description = "The last message's sequence number."),
    @WritesAttribute(attribute = Attributes.LAST_SUBSEQUENCE_NUMBER, description = "Its place in its aggregate, or 0."),
    @WritesAttribute(
            attribute = Attributes.ARRIVAL_MILLIS,
            description = "When the latest message reached Kinesis, in epoch milliseconds."),
    @WritesAttribute(
            attribute = Attributes.MILLIS_BEHIND,
            description = "How far the shard's latest fetch was behind the stream."),
    @WritesAttribute(attribute = Attributes.RECORD_COUNT, description = "The number of records or messages."),
    @WritesAttribute(attribute = Attributes.MIME_TYPE, description = "The content's type, under JSON and RECORD."),
    @WritesAttribute(
            attribute = Attributes.RECORD_ERROR_MESSAGE,
            description = "On parse.failure, why the message failed.")
})
@UseCase(
        description =
                "Read JSON messages as newline-delimited JSON, with no value changed and the broken ones set aside.",
        keywords = {"json", "ndjson", "dead letter"},
        configuration = """
                Set 'Stream Name', 'Region' and 'AWS Credentials Provider Service'. Set 'Processing Strategy' to JSON. \
                Connect parse.failure to a PutKinesisStream that writes to a dead-letter stream.""")
@UseCase(
        description = "Take over from NiFi's own ConsumeKinesis or a KCL application, with no gap and no repeat.",
        keywords = {"migrate", "checkpoint", "dynamodb"},
        configuration = """
                Stop the old consumer. Set 'Import Checkpoints From', and 'Import Table Name' to its DynamoDB table. \
                Run Verify, and start.""")
public final class ConsumeKinesis extends AbstractSessionFactoryProcessor implements VerifiableProcessor {

    /** NiFi triggers an idle source without a pause, so the wait is ours. It holds one of NiFi's threads. */
    private static final Duration IDLE_WAIT = Duration.ofMillis(25);

    private record Running(StreamReader reader, BatchWriter writer) {}

    private volatile @Nullable Running running;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return ConsumeProperties.ALL;
    }

    @Override
    public Set<Relationship> getRelationships() {
        return ImmutableSet.of(BatchWriter.SUCCESS, BatchWriter.PARSE_FAILURE);
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        return ConsumeProperties.validate(context);
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        return ConsumeChecks.run(ConsumeProperties.settings(context));
    }

    @OnScheduled
    public void start(ProcessContext context) {
        BatchWriter writer = BatchWriter.from(context, getLogger());
        boolean primaryOnly = context.getExecutionNode() == ExecutionNode.PRIMARY;
        running = new Running(
                new StreamReader(ConsumeProperties.settings(context), () -> standing(primaryOnly), getLogger()),
                writer);
    }

    /**
     * Never call this on one of NiFi's threads. It needs a lock that a reconnecting node holds while it waits for those
     * threads to end.
     */
    private Standing standing(boolean primaryOnly) {
        NodeTypeProvider node = getNodeTypeProvider();
        if (!node.isConfiguredForClustering()) {
            return Standing.ACTIVE;
        }
        if (!node.isConnected()) {
            return Standing.CUT_OFF;
        }
        return primaryOnly && !node.isPrimary() ? Standing.STANDBY : Standing.ACTIVE;
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSessionFactory sessions) {
        Running current = running;
        if (current == null) {
            context.yield();
            return;
        }
        // In a stateless group, only this context has the real state.
        current.reader().useState(() -> new ClusterState(context.getStateManager()));
        try {
            Batch batch = current.reader().take(IDLE_WAIT);
            if (batch != null) {
                deliver(batch, current, sessions);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void deliver(Batch batch, Running current, ProcessSessionFactory sessions) {
        StreamReader reader = current.reader();
        ProcessSession session = null;
        try {
            session = sessions.createSession();
            BatchOrigin origin =
                    new BatchOrigin(reader.streamName(), reader.streamArn(), batch.shardId(), batch.millisBehind());
            int written = current.writer().write(session, origin, batch.records());
            session.commitAsync(() -> batch.committed(written), failure -> batch.failed());
        } catch (RuntimeException | Error e) {
            batch.failed();
            if (session != null) {
                session.rollback();
            }
            // Not thrown on, since NiFi would then pause the other shards too.
            getLogger()
                    .error(
                            "Cannot commit the messages of {} of {}. The checkpoint has not moved, and they are tried again.",
                            batch.shardId(),
                            reader.streamName(),
                            e);
        }
    }

    @OnUnscheduled
    public void stopFetching() {
        Running current = running;
        if (current != null) {
            current.reader().stop();
        }
    }

    @OnStopped
    @OnShutdown
    public synchronized void close() {
        Running current = running;
        running = null;
        if (current != null) {
            current.reader().close();
        }
    }

    /** Terminate skips OnStopped and calls this on the instance that it replaces. Only a deleted one has stopped. */
    @OnRemoved
    public void removed(ProcessContext context) throws IOException {
        if (running == null) {
            ConsumerCleanUp.run(context, getLogger());
        } else {
            close();
        }
    }
}
