package io.nifikinesis.processors;

import io.nifikinesis.processors.put.AbstractPutProcessor;
import io.nifikinesis.processors.put.InputFormat;
import io.nifikinesis.processors.put.PutProperties;
import io.nifikinesis.processors.put.Target;
import io.nifikinesis.publish.Packing;
import io.nifikinesis.publish.PublishSettings;
import java.util.List;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.ReadsAttributes;
import org.apache.nifi.annotation.behavior.SystemResource;
import org.apache.nifi.annotation.behavior.SystemResourceConsideration;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.jspecify.annotations.Nullable;

@Tags({"nifi-kinesis", "amazon", "aws", "kinesis", "stream", "put", "publish", "record", "json", "lines", "kpl"})
@CapabilityDescription("""
        nifi-kinesis: sends each record, line or JSON value of a FlowFile as one message to an Amazon Kinesis data \
        stream, with each partition key in order and optional KPL aggregation. If part of a FlowFile is not sent, \
        only that part goes to failure or invalid: loop failure back, and do not set NiFi's retry on it.""")
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@SystemResourceConsideration(
        resource = SystemResource.MEMORY,
        description = "Holds about 25 MB of messages on each node, and a copy of those in flight.")
@ReadsAttributes({
    @ReadsAttribute(
            attribute = Attributes.RECORD_ERROR_MESSAGE,
            description = "Marks a dead letter, and gives its reason."),
    @ReadsAttribute(
            attribute = Attributes.STREAM_ARN,
            description = "The stream to which a dead letter is never sent back.")
})
@WritesAttributes({
    @WritesAttribute(attribute = Attributes.RECORD_COUNT, description = "The number of messages in this FlowFile."),
    @WritesAttribute(
            attribute = Attributes.RECORDS_SENT,
            description = "How many messages of the incoming FlowFile were stored."),
    @WritesAttribute(
            attribute = Attributes.MIME_TYPE,
            description = "Under RECORDS, the type of a FlowFile that holds part of the incoming one."),
    @WritesAttribute(
            attribute = Attributes.ERROR_CODE,
            description = "On failure and invalid, the kind of the first error."),
    @WritesAttribute(
            attribute = Attributes.ERROR_MESSAGE,
            description = "On failure and invalid, its cause and remedy.")
})
@SeeAlso({PutKinesisStream.class, ConsumeKinesis.class})
@UseCase(
        description = "Send a file of JSON events, each under its own key, with no value changed.",
        keywords = {"json", "ndjson", "split"},
        configuration = """
                Set 'Input Format' to JSON and 'Partition Key Field' to a path such as /customer/id. Connect failure \
                back to the processor.""")
@UseCase(
        description = "Ship syslog lines through a message template, keyed by host.",
        keywords = {"syslog", "logs", "rsyslog"},
        configuration = """
                Set 'Record Reader' to a SyslogReader, 'Record Writer' to a FreeFormTextRecordSetWriter whose text is \
                the template, 'Partition Key Field' to /hostname and, if the readers de-aggregate, 'Aggregation' to \
                KPL.""")
public final class PutKinesisRecord extends AbstractPutProcessor {

    private static final List<PropertyDescriptor> PROPERTIES = PutProperties.list(
            PutProperties.STREAM,
            List.of(
                    PutProperties.STREAM_FORMAT,
                    PutProperties.READER,
                    PutProperties.WRITER,
                    PutProperties.KEY_FIELD,
                    PutProperties.KEY,
                    PutProperties.AGGREGATION),
            PutProperties.STREAM_TUNING);

    public PutKinesisRecord() {
        super(Target.STREAM);
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    protected PublishSettings settings(PropertyContext context) {
        return PutProperties.streamSettings(
                context,
                Packing.valueOf(context.getProperty(PutProperties.AGGREGATION).getValue()));
    }

    @Override
    protected InputFormat inputFormat(PropertyContext context) {
        return PutProperties.inputFormat(context, PutProperties.STREAM_FORMAT);
    }

    @Override
    protected @Nullable String keyField(PropertyContext context) {
        String path = inputFormat(context) == InputFormat.LINES
                ? null
                : context.getProperty(PutProperties.KEY_FIELD).getValue();
        return path == null || path.isBlank() ? null : path;
    }
}
