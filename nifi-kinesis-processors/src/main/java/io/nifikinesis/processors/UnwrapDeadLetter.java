package io.nifikinesis.processors;

import com.google.common.collect.ImmutableSet;
import io.nifikinesis.deadletter.Row;
import io.nifikinesis.deadletter.RowSource;
import io.nifikinesis.deadletter.Unwrapper;
import io.nifikinesis.payload.BadPayloadException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SupportsBatching;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.serialization.RecordReaderFactory;

@CapabilityDescription("""
        nifi-kinesis: turns rows of a dead-letter table back into messages, a FlowFile each, with the original bytes \
        and partition key. A message that was stored twice comes out once.""")
@Tags({"nifi-kinesis", "kinesis", "dead letter", "dlq", "replay", "snowflake"})
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@SideEffectFree
@SupportsBatching
@SeeAlso(WrapDeadLetter.class)
@WritesAttributes({
    @WritesAttribute(attribute = Attributes.PARTITION_KEY, description = "The original key, if the row has one."),
    @WritesAttribute(
            attribute = Attributes.DEAD_LETTER_ERROR_MESSAGE,
            description = "On failure, which row is at fault, and why.")
})
@UseCase(
        description = "Replay dead letters from a Snowflake table",
        keywords = {"dead letter", "replay"},
        configuration = """
                Export the rows as NDJSON and bring the files to this processor. Connect 'success' to PutKinesisStream, \
                with 'Stream Partition Key' set to ${aws.kinesis.partition.key}.""")
public class UnwrapDeadLetter extends AbstractProcessor {

    static final PropertyDescriptor RECORD_READER = new PropertyDescriptor.Builder()
            .name("Record Reader")
            .description("""
                    Reads the rows; column names may be in any letter case. Rows in plain JSON are read token for token \
                    without it, so that no number is rounded. For CSV, set 'CSV Format' to RFC 4180 and read every \
                    column as a string.""")
            .identifiesControllerService(RecordReaderFactory.class)
            .required(true)
            .build();

    static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("One FlowFile for each message, in the order of the rows.")
            .build();

    static final Relationship FAILURE = new Relationship.Builder()
            .name("failure")
            .description("The input, unchanged, if any row is unusable. None of its rows has then gone to success.")
            .build();

    /** NiFi holds all the FlowFiles of a session on the heap. */
    static final int MAX_ROWS = 100_000;

    /** These describe the export or an earlier failure, not the message. */
    private static final Pattern STALE_ATTRIBUTES =
            Pattern.compile("(aws\\.)?kinesis\\..*|(record|snowpipe|dead\\.letter)\\.(error\\..*|count)|mime\\.type");

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(RECORD_READER);
    }

    @Override
    public Set<Relationship> getRelationships() {
        return ImmutableSet.of(SUCCESS, FAILURE);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile export = session.get();
        if (export == null) {
            return;
        }
        RecordReaderFactory readers = context.getProperty(RECORD_READER).asControllerService(RecordReaderFactory.class);
        Messages messages = new Messages(session, export);
        try {
            RowSource.read(
                    new FlowFileContent(session, export),
                    in -> readers.createRecordReader(export, in, SilentLog.INSTANCE),
                    messages);
            session.transfer(messages.flowFiles, SUCCESS);
            session.adjustCounter("Dead Letters Unwrapped", messages.flowFiles.size(), false);
            session.adjustCounter("Duplicates Dropped", messages.rows - messages.flowFiles.size(), false);
            session.remove(export);
        } catch (BadPayloadException e) {
            String why = "Row %d: %s. No row was replayed.".formatted(messages.rows + 1, e.reason());
            getLogger().error("Cannot unwrap {}. {}", export, why);
            session.remove(messages.flowFiles);
            session.transfer(session.putAttribute(export, Attributes.DEAD_LETTER_ERROR_MESSAGE, why), FAILURE);
        } catch (IOException e) {
            throw new ProcessException("Cannot read " + export + "; it stays queued", e);
        }
    }

    /** Makes a FlowFile of each row. */
    private static final class Messages implements RowSource.Sink {
        private final ProcessSession session;
        private final FlowFile export;
        private final Set<String> stale;
        private final Unwrapper unwrapper = new Unwrapper();
        private final List<FlowFile> flowFiles = new ArrayList<>();
        private long rows;

        Messages(ProcessSession session, FlowFile export) {
            this.session = session;
            this.export = export;
            this.stale = export.getAttributes().keySet().stream()
                    .filter(STALE_ATTRIBUTES.asMatchPredicate())
                    .collect(Collectors.toSet());
        }

        @Override
        public void accept(Row row) throws BadPayloadException {
            if (rows == MAX_ROWS) {
                throw new BadPayloadException(
                        "a FlowFile may hold " + MAX_ROWS + " rows. Export them in smaller files");
            }
            Unwrapper.Unwrapped message = unwrapper.unwrap(row);
            rows++;
            if (message != null) {
                FlowFile flowFile = session.removeAllAttributes(session.create(export), stale);
                flowFile = session.write(flowFile, message.payload()::writeTo);
                flowFiles.add(
                        message.key() == null
                                ? flowFile
                                : session.putAttribute(flowFile, Attributes.PARTITION_KEY, message.key()));
            }
        }
    }
}
