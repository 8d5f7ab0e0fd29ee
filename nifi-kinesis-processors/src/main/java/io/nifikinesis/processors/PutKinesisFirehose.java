package io.nifikinesis.processors;

import io.nifikinesis.processors.put.AbstractPutProcessor;
import io.nifikinesis.processors.put.InputFormat;
import io.nifikinesis.processors.put.PutProperties;
import io.nifikinesis.processors.put.Target;
import io.nifikinesis.publish.Packing;
import io.nifikinesis.publish.PublishSettings;
import java.util.List;
import org.apache.nifi.annotation.behavior.InputRequirement;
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

@Tags({"nifi-kinesis", "amazon", "aws", "kinesis", "firehose", "put", "publish", "record", "json", "lines"})
@CapabilityDescription("""
        nifi-kinesis: sends FlowFiles, or their records, lines or JSON values, to an Amazon Data Firehose stream. Each \
        record or line ends in one newline, so that the files that Firehose delivers can be read. Only what was \
        rejected is sent again.""")
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@SystemResourceConsideration(
        resource = SystemResource.MEMORY,
        description = "Holds about 25 MB of messages on each node, and a copy of those in flight.")
@WritesAttributes({
    @WritesAttribute(
            attribute = Attributes.FIREHOSE_RECORD_ID,
            description = "On success under FLOW_FILE, the id that Firehose gave the record."),
    @WritesAttribute(
            attribute = Attributes.RECORD_COUNT,
            description = "Under the other formats, the number of lines in this FlowFile."),
    @WritesAttribute(
            attribute = Attributes.RECORDS_SENT,
            description = "Under the other formats, how many lines of the incoming FlowFile were stored."),
    @WritesAttribute(
            attribute = Attributes.FIREHOSE_ERROR_CODE,
            description = "On failure and invalid, the kind of the first error."),
    @WritesAttribute(
            attribute = Attributes.FIREHOSE_ERROR_MESSAGE,
            description = "On failure and invalid, its cause and remedy.")
})
@SeeAlso(PutKinesisRecord.class)
@UseCase(
        description = "Deliver JSON events to S3 as newline-delimited JSON, at the lowest cost.",
        keywords = {"s3", "ndjson"},
        configuration = """
                Set 'Input Format' to JSON and 'Pack Records' to true. Leave the Firehose stream's own newline \
                delimiter off. Connect failure back to the processor.""")
public final class PutKinesisFirehose extends AbstractPutProcessor {

    private static final List<PropertyDescriptor> PROPERTIES = PutProperties.list(
            PutProperties.DELIVERY_STREAM,
            List.of(PutProperties.FIREHOSE_FORMAT, PutProperties.READER, PutProperties.WRITER, PutProperties.PACK),
            List.of(
                    PutProperties.FIREHOSE_BATCH_SIZE,
                    PutProperties.BUFFER_SIZE,
                    PutProperties.IN_FLIGHT,
                    PutProperties.RETRY_TIMEOUT));

    public PutKinesisFirehose() {
        super(Target.FIREHOSE);
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    protected PublishSettings settings(PropertyContext context) {
        boolean packed = inputFormat(context) != InputFormat.FLOW_FILE
                && context.getProperty(PutProperties.PACK).asBoolean();
        return PutProperties.firehoseSettings(context, packed ? Packing.JOINED : Packing.NONE);
    }

    @Override
    protected InputFormat inputFormat(PropertyContext context) {
        return PutProperties.inputFormat(context, PutProperties.FIREHOSE_FORMAT);
    }
}
