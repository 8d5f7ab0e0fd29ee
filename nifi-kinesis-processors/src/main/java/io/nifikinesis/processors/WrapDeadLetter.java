package io.nifikinesis.processors;

import static io.nifikinesis.processors.PropertyValues.evaluate;
import static io.nifikinesis.processors.PropertyValues.is;

import com.google.common.collect.ImmutableSet;
import io.nifikinesis.deadletter.Origin;
import io.nifikinesis.deadletter.RecordCutter;
import io.nifikinesis.deadletter.RecordCutter.Part;
import io.nifikinesis.deadletter.RowWriter;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.processors.PropertyValues.ExpressionException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.ReadsAttributes;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SupportsBatching;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.DataUnit;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.processor.util.FlowFileFilters;
import org.apache.nifi.processor.util.StandardValidators;
import org.jspecify.annotations.Nullable;

@CapabilityDescription("""
        nifi-kinesis: turns a failed FlowFile into rows for a dead-letter table, as NDJSON. A row holds the whole \
        payload, whatever its bytes, with the reason and the stream, shard, key and sequence number that it came from. \
        The rows also fit Openflow's four-column table.""")
@Tags({"nifi-kinesis", "kinesis", "dead letter", "dlq", "snowflake", "openflow"})
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@SideEffectFree
@SupportsBatching
@SeeAlso({UnwrapDeadLetter.class, PublishSnowpipeStreaming.class})
@ReadsAttributes({
    @ReadsAttribute(attribute = Attributes.RECORD_ERROR_MESSAGE, description = "The reason, for error_message."),
    @ReadsAttribute(
            attribute = "aws.kinesis.*",
            description = "The origin, as ConsumeKinesis of nifi-kinesis or of stock NiFi writes it.")
})
@WritesAttributes({
    @WritesAttribute(attribute = Attributes.RECORD_COUNT, description = "The number of rows."),
    @WritesAttribute(attribute = Attributes.MIME_TYPE, description = "application/x-ndjson"),
    @WritesAttribute(attribute = Attributes.DEAD_LETTER_ERROR_MESSAGE, description = "On failure, why there is no row.")
})
@UseCase(
        description = "Keep messages that could not be parsed in a Snowflake table",
        keywords = {"dead letter", "parse.failure"},
        configuration = """
                Connect 'parse.failure' of ConsumeKinesis to this processor, and 'success' to PublishSnowpipeStreaming. \
                Connect 'failure' to a funnel, where FlowFiles can wait.""")
@UseCase(
        description = "Keep records that a later step refused, one row each",
        keywords = {"dead letter", "records"},
        configuration = "Set 'Payload Type' to Records, and name the step in 'Fallback Reason'.")
public class WrapDeadLetter extends AbstractProcessor {

    private static final AllowableValue RAW =
            new AllowableValue("RAW", "Raw", "The FlowFile is one message, of any bytes. It goes into raw_payload.");
    private static final AllowableValue RECORDS = new AllowableValue(
            "RECORDS", "Records", "The FlowFile is NDJSON or a JSON array. Each record goes into structured_payload.");

    static final PropertyDescriptor PAYLOAD_TYPE = new PropertyDescriptor.Builder()
            .name("Payload Type")
            .description("Whether a FlowFile is one dead letter or holds many.")
            .allowableValues(RAW, RECORDS)
            .defaultValue(RAW)
            .required(true)
            .build();

    static final PropertyDescriptor FALLBACK_REASON = new PropertyDescriptor.Builder()
            .name("Fallback Reason")
            .description("The error_message of a FlowFile whose attributes give no reason. Name the step that failed.")
            .defaultValue("Processing failed, and no reason was given")
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .required(true)
            .build();

    static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("The rows, as NDJSON.")
            .build();

    static final Relationship FAILURE = new Relationship.Builder()
            .name("failure")
            .description("A message or record of more than 16 MiB, unchanged.")
            .build();

    /** A part this large gets a FlowFile of its own, so that Snowflake's size limit cannot hold up its neighbours. */
    private static final int LARGE_PART_BYTES = 1 << 20;

    private static final int BATCH_FLOWFILES = 1000;
    private static final int BATCH_MEGABYTES = 16;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(PAYLOAD_TYPE, FALLBACK_REASON);
    }

    @Override
    public Set<Relationship> getRelationships() {
        return ImmutableSet.of(SUCCESS, FAILURE);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        boolean records = is(context, PAYLOAD_TYPE, RECORDS);
        for (FlowFile failed :
                session.get(FlowFileFilters.newSizeBasedFilter(BATCH_MEGABYTES, DataUnit.MB, BATCH_FLOWFILES))) {
            RowWriter writer = new RowWriter(reason(context, failed), Instant.now(), origin(failed));
            try {
                if (records) {
                    wrapRecords(session, failed, writer);
                } else if (failed.getSize() > RowWriter.MAX_PAYLOAD_BYTES) {
                    refuse(session, failed);
                } else {
                    Bytes message = Bytes.of(new FlowFileContent(session, failed).read());
                    deliver(session, session.write(failed, out -> writer.message(message, out)), 1);
                }
            } catch (IOException e) {
                throw new ProcessException("Cannot read or write " + failed + "; it stays queued", e);
            }
        }
    }

    private void wrapRecords(ProcessSession session, FlowFile failed, RowWriter writer) throws IOException {
        FlowFile rows = session.create(failed);
        long count = 0;
        List<Part.TooLarge> tooLarge = new ArrayList<>();
        try (RecordCutter cutter = new RecordCutter(new FlowFileContent(session, failed));
                OutputStream out = new BufferedOutputStream(session.write(rows))) {
            for (Part part = cutter.next(); part != null; part = cutter.next()) {
                switch (part) {
                    case Part.TooLarge range -> tooLarge.add(range);
                    case Part.Fitting large
                    when large.bytes().length() >= LARGE_PART_BYTES ->
                        deliver(session, session.write(session.create(failed), alone -> writer.part(large, alone)), 1);
                    case Part.Fitting small -> {
                        writer.part(small, out);
                        count++;
                    }
                }
            }
        }
        if (count == 0) {
            session.remove(rows);
        } else {
            deliver(session, rows, count);
        }
        tooLarge.forEach(range -> refuse(session, session.clone(failed, range.offset(), range.length())));
        session.remove(failed);
    }

    private static void deliver(ProcessSession session, FlowFile rows, long count) {
        session.adjustCounter("Dead Letters Wrapped", count, false);
        Map<String, String> attributes =
                Map.of(Attributes.RECORD_COUNT, String.valueOf(count), Attributes.MIME_TYPE, "application/x-ndjson");
        session.transfer(session.putAllAttributes(rows, attributes), SUCCESS);
    }

    private void refuse(ProcessSession session, FlowFile payload) {
        String why = "The payload has %d bytes, and a row holds at most %d. It is unchanged: store it elsewhere."
                .formatted(payload.getSize(), RowWriter.MAX_PAYLOAD_BYTES);
        getLogger().error("Cannot wrap {}. {}", payload, why);
        session.transfer(session.putAttribute(payload, Attributes.DEAD_LETTER_ERROR_MESSAGE, why), FAILURE);
    }

    private static String reason(ProcessContext context, FlowFile failed) {
        return Stream.of(
                        Attributes.RECORD_ERROR_MESSAGE,
                        Attributes.SNOWPIPE_ERROR_MESSAGE,
                        Attributes.ERROR_MESSAGE,
                        Attributes.FIREHOSE_ERROR_MESSAGE)
                .map(failed::getAttribute)
                .filter(reason -> reason != null && !reason.isBlank())
                .findFirst()
                .orElseGet(() -> fallbackReason(context.getProperty(FALLBACK_REASON), failed));
    }

    /** An expression that fails must not cost us the dead letter, and its text still names the step. */
    private static String fallbackReason(PropertyValue reason, FlowFile failed) {
        try {
            return evaluate(reason, failed);
        } catch (ExpressionException e) {
            return "%s (this expression failed with %s)".formatted(reason.getValue(), e.getMessage());
        }
    }

    /** The attributes of a batch describe its last message, so there only the stream and shard hold for all. */
    private static Origin origin(FlowFile failed) {
        String stream = failed.getAttribute(Attributes.STREAM_NAME);
        String shard = failed.getAttribute(Attributes.SHARD_ID);
        String sequence = failed.getAttribute(Attributes.FIRST_SEQUENCE_NUMBER);
        String subsequence = failed.getAttribute(Attributes.FIRST_SUBSEQUENCE_NUMBER);
        if (differ(sequence, failed.getAttribute(Attributes.LAST_SEQUENCE_NUMBER))
                || differ(subsequence, failed.getAttribute(Attributes.LAST_SUBSEQUENCE_NUMBER))) {
            return new Origin(stream, shard, null, null, null, null);
        }
        return Origin.parse(
                stream,
                shard,
                failed.getAttribute(Attributes.PARTITION_KEY),
                sequence,
                subsequence,
                failed.getAttribute(Attributes.ARRIVAL_MILLIS));
    }

    private static boolean differ(@Nullable String first, @Nullable String last) {
        return last != null && !Objects.equals(first, last);
    }
}
