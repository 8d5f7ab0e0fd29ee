package io.nifikinesis.processors;

import io.nifikinesis.processors.snowflake.SnowflakeProperties;
import io.nifikinesis.processors.snowflake.SnowflakeProperties.Openflow;
import io.nifikinesis.processors.snowflake.SnowpipeRouter;
import io.nifikinesis.snowpipe.FileOutcome;
import io.nifikinesis.snowpipe.Names;
import io.nifikinesis.snowpipe.Patience;
import io.nifikinesis.snowpipe.Pipe;
import io.nifikinesis.snowpipe.SnowpipeClient;
import io.nifikinesis.snowpipe.SnowpipeException;
import io.nifikinesis.snowpipe.SnowpipePublisher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.Stateful;
import org.apache.nifi.annotation.behavior.TriggerSerially;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.annotation.lifecycle.OnRemoved;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.annotation.lifecycle.OnStopped;
import org.apache.nifi.annotation.lifecycle.OnUnscheduled;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.ConfigVerificationResult.Outcome;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.components.state.StateManager;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.DataUnit;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.processor.util.FlowFileFilters;
import org.jspecify.annotations.Nullable;

@CapabilityDescription("""
        nifi-kinesis: writes JSON rows to a Snowflake table through the Snowpipe Streaming REST API, from NiFi or from \
        Openflow. A FlowFile reaches success only when Snowflake has committed all its rows. Queued FlowFiles share one \
        commit.""")
@Tags({"nifi-kinesis", "snowflake", "snowpipe", "streaming", "dead letter", "dlq", "openflow"})
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@TriggerSerially
@SeeAlso(WrapDeadLetter.class)
@Stateful(
        scopes = Scope.LOCAL,
        description = "A random id that makes this node's channel names its own. Clearing it loses no data.")
@WritesAttributes({
    @WritesAttribute(attribute = SnowpipeRouter.ERROR_CODE, description = "On failure and invalid: the kind of error."),
    @WritesAttribute(
            attribute = Attributes.SNOWPIPE_ERROR_MESSAGE,
            description = "On failure and invalid: what went wrong, and what to do.")
})
@UseCase(
        description = "Store dead letters in a Snowflake table",
        keywords = {"dead letter", "snowflake"},
        configuration = """
                Connect 'success' of WrapDeadLetter to this processor. Have NiFi retry 'failure' 3 times, and connect \
                'failure' and 'invalid' to a funnel, where FlowFiles can wait. In Openflow, set 'Authentication \
                Strategy' to Snowflake Managed.""")
public class PublishSnowpipeStreaming extends AbstractProcessor implements VerifiableProcessor {

    private static final int BATCH_FLOWFILES = 10_000;
    private static final int BATCH_MEGABYTES = 128;
    private static final String WRITER_ID = "writer.id.v1";

    private final Openflow openflow;
    private volatile @Nullable SnowpipePublisher publisher;
    private volatile @Nullable Patience batchPatience;
    private volatile boolean stopping;

    public PublishSnowpipeStreaming() {
        this(Openflow.ofThisMachine());
    }

    PublishSnowpipeStreaming(Openflow openflow) {
        this.openflow = openflow;
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return SnowflakeProperties.ALL;
    }

    @Override
    public Set<Relationship> getRelationships() {
        return SnowpipeRouter.RELATIONSHIPS;
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        return SnowflakeProperties.validate(context, openflow);
    }

    @OnScheduled
    public void start() {
        stopping = false;
    }

    @OnUnscheduled
    public void endWaiting() {
        stopping = true;
        Patience current = batchPatience;
        if (current != null) {
            current.stop().complete(null);
        }
    }

    @OnRemoved // Terminate calls this in place of OnStopped.
    @OnStopped
    public void close() {
        SnowpipePublisher open = publisher;
        publisher = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        Patience patience = patience(context);
        batchPatience = patience;
        if (stopping) {
            return;
        }
        SnowpipeRouter router = new SnowpipeRouter(
                session, getLogger(), Retries.remain(context, getIdentifier(), SnowpipeRouter.FAILURE));
        Map<Pipe, List<FlowFile>> batches = new LinkedHashMap<>();
        for (FlowFile flowFile :
                session.get(FlowFileFilters.newSizeBasedFilter(BATCH_MEGABYTES, DataUnit.MB, BATCH_FLOWFILES))) {
            try {
                batches.computeIfAbsent(
                                SnowflakeProperties.pipe(context, flowFile.getAttributes()), pipe -> new ArrayList<>())
                        .add(flowFile);
            } catch (IllegalArgumentException e) {
                router.invalid(flowFile, 1, "INVALID_NAME", String.valueOf(e.getMessage()));
            }
        }
        batches.forEach((pipe, batch) -> {
            List<FlowFileContent> contents = batch.stream()
                    .map(flowFile -> new FlowFileContent(session, flowFile))
                    .toList();
            try {
                List<FileOutcome> outcomes = publisher(context).publish(pipe, contents, patience);
                for (int i = 0; i < batch.size(); i++) {
                    router.route(batch.get(i), pipe, outcomes.get(i));
                }
            } catch (IOException e) {
                throw new ProcessException("Cannot read NiFi's content or state; the FlowFiles stay queued", e);
            }
        });
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        Checks checks = new Checks();
        String step = "Sign in";
        try (SnowpipeClient client = SnowflakeProperties.client(context, openflow)) {
            checks.add(step, Outcome.SUCCESSFUL, "Rows go to " + client.signIn(patience(context)));
            step = "Open a channel";
            Pipe pipe = SnowflakeProperties.pipe(context, attributes);
            client.checkAccess(pipe, channelName(context, "VERIFY"), patience(context));
            checks.add(step, Outcome.SUCCESSFUL, pipe + " may be written. No row was sent.");
        } catch (SnowpipeException | IllegalArgumentException | ProcessException e) {
            checks.add(step, Outcome.FAILED, String.valueOf(e.getMessage()));
        }
        return checks.results();
    }

    /** Made here and not when scheduled, because in a stateless group only this context has the real state. */
    private SnowpipePublisher publisher(ProcessContext context) throws IOException {
        SnowpipePublisher open = publisher;
        if (open == null) {
            String channelPrefix = channelName(context, writerId(context.getStateManager()));
            open = new SnowpipePublisher(SnowflakeProperties.client(context, openflow), channelPrefix);
            publisher = open;
        }
        return open;
    }

    /** Host names do not do: two nodes can share one, and a container gets a new one each time. */
    private static String writerId(StateManager state) throws IOException {
        String id = state.getState(Scope.LOCAL).get(WRITER_ID);
        if (id == null) {
            id = UUID.randomUUID().toString();
            state.setState(Map.of(WRITER_ID, id), Scope.LOCAL);
        }
        return id;
    }

    private static String channelName(ProcessContext context, String suffix) {
        return Names.channel(SnowflakeProperties.text(context, SnowflakeProperties.CHANNEL_GROUP) + "-" + suffix);
    }

    private static Patience patience(ProcessContext context) {
        return Patience.of(context.getProperty(SnowflakeProperties.TIMEOUT).asDuration());
    }
}
