package io.nifikinesis.processors.put;

import com.google.common.collect.ImmutableSet;
import io.nifikinesis.aws.AwsClients;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.processors.AwsProperties;
import io.nifikinesis.processors.Retries;
import io.nifikinesis.processors.Validators;
import io.nifikinesis.publish.PublishSettings;
import io.nifikinesis.publish.Publisher;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.nifi.annotation.lifecycle.OnRemoved;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.annotation.lifecycle.OnShutdown;
import org.apache.nifi.annotation.lifecycle.OnStopped;
import org.apache.nifi.annotation.lifecycle.OnUnscheduled;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.AbstractSessionFactoryProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.ProcessSessionFactory;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;
import org.jspecify.annotations.Nullable;

/** What the three publishers share: relationships, life cycle and Verify. */
public abstract class AbstractPutProcessor extends AbstractSessionFactoryProcessor implements VerifiableProcessor {

    static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("Messages that the service has stored.")
            .build();

    static final Relationship FAILURE = new Relationship.Builder()
            .name("failure")
            .description("Messages that were not stored, or whose reply was lost. A later try may work.")
            .build();

    static final Relationship INVALID = new Relationship.Builder()
            .name("invalid")
            .description("Messages that can never be sent as they are, such as those that are too large.")
            .build();

    private static final ImmutableSet<Relationship> RELATIONSHIPS = ImmutableSet.of(SUCCESS, FAILURE, INVALID);

    private record Running(AwsClients clients, Trigger.Shared shared, AtomicBoolean untriggered) {}

    private final Target target;
    private final ResumeMarks marks = new ResumeMarks();
    private volatile @Nullable Running running;

    protected AbstractPutProcessor(Target target) {
        this.target = target;
    }

    protected abstract PublishSettings settings(PropertyContext context);

    protected abstract InputFormat inputFormat(PropertyContext context);

    /** The path of each message's key, if there is one. */
    protected @Nullable String keyField(PropertyContext context) {
        return null;
    }

    @Override
    public final Set<Relationship> getRelationships() {
        return RELATIONSHIPS;
    }

    @Override
    protected final Collection<ValidationResult> customValidate(ValidationContext context) {
        String field = keyField(context);
        try {
            if (field != null) {
                Formats.checkKeyField(inputFormat(context), field);
            }
        } catch (IllegalArgumentException e) {
            return List.of(Validators.invalid(PutProperties.KEY_FIELD.getName(), String.valueOf(e.getMessage())));
        }
        StreamRef stream = Addressing.fixedStream(target, context);
        return stream == null ? List.of() : AwsProperties.validateRegion(context, stream);
    }

    @Override
    public final List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        return PutChecks.run(target, context, attributes);
    }

    @OnScheduled
    public final void start(ProcessContext context) {
        InputFormat input = inputFormat(context);
        DeadLetters deadLetters = DeadLetters.of(target, context);
        Addressing addressing = new Addressing(target, input, deadLetters, context);
        String keyField = keyField(context);
        Format format = input == InputFormat.FLOW_FILE ? null : Formats.of(input, target, keyField, context);
        PublishSettings settings = settings(context);
        AwsClients clients = new AwsClients(AwsProperties.settings(context));
        Publisher publisher = Publisher.start(target.service(clients), settings, getLogger()::warn);
        Intake intake = format == null
                ? new WholeIntake(target, addressing, publisher)
                : new SplitIntake(target, addressing, format, marks, keylessWarning(keyField, settings));
        Predicate<FlowFile> isRetried = Retries.remain(context, getIdentifier(), FAILURE);
        Function<ProcessSession, Router> routers =
                session -> new Router(session, target, deadLetters, getLogger(), isRetried);
        running = new Running(
                clients, new Trigger.Shared(publisher, intake, new ReentrantLock(), routers), new AtomicBoolean(true));
    }

    /** Warns once for each start, since a misspelt path would otherwise cost the order unnoticed. */
    private Runnable keylessWarning(@Nullable String keyField, PublishSettings settings) {
        AtomicBoolean due = new AtomicBoolean(keyField != null && settings.ordered());
        return () -> {
            if (due.get() && due.getAndSet(false)) {
                getLogger().warn("""
                        A message has no single value at {}, so it gets a random key and keeps no order. Check the \
                        spelling and letter case of 'Partition Key Field', or give such messages a key in 'Stream \
                        Partition Key'.""", keyField);
            }
        };
    }

    @Override
    public final void onTrigger(ProcessContext context, ProcessSessionFactory sessions) {
        Running current = running;
        if (current == null || current.shared().publisher().isStopped()) {
            context.yield();
            return;
        }
        try {
            // The first trigger takes one batch, so that Run Once does not empty the queue.
            new Trigger(
                            current.shared(),
                            sessions,
                            () -> context.getAvailableRelationships().containsAll(RELATIONSHIPS))
                    .run(current.untriggered().getAndSet(false));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @OnUnscheduled
    public final void stopSending() {
        Running current = running;
        if (current != null) {
            current.shared().publisher().stop();
        }
    }

    @OnRemoved // Terminate calls this in place of OnStopped.
    @OnStopped
    @OnShutdown
    public final synchronized void close() {
        Running current = running;
        running = null;
        if (current != null) {
            current.shared().publisher().close();
            current.clients().close();
        }
    }
}
