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

@Tags({"nifi-kinesis", "amazon", "aws", "kinesis", "stream", "put", "publish", "dead letter"})
@CapabilityDescription("""
        nifi-kinesis: sends each FlowFile, byte for byte, as one message to an Amazon Kinesis data stream. It keeps \
        each partition key in order under throttling, paces each shard at its quota, and sends again only what was \
        rejected.""")
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@SystemResourceConsideration(
        resource = SystemResource.MEMORY,
        description = "Holds about 25 MB of messages on each node, and a copy of those in flight.")
@ReadsAttributes({
    @ReadsAttribute(
            attribute = Attributes.RECORD_ERROR_MESSAGE,
            description = "Marks a dead letter, and gives its reason."),
    @ReadsAttribute(attribute = Attributes.PARTITION_KEY, description = "The key that a dead letter keeps."),
    @ReadsAttribute(
            attribute = Attributes.STREAM_ARN,
            description = "The stream to which a dead letter is never sent back.")
})
@WritesAttributes({
    @WritesAttribute(attribute = Attributes.SHARD_ID, description = "On success, the shard that stored the message."),
    @WritesAttribute(attribute = Attributes.SEQUENCE_NUMBER, description = "On success, its sequence number."),
    @WritesAttribute(attribute = Attributes.ERROR_CODE, description = "On failure and invalid, the kind of error."),
    @WritesAttribute(
            attribute = Attributes.ERROR_MESSAGE,
            description = "On failure and invalid, its cause and remedy.")
})
@SeeAlso({PutKinesisRecord.class, ConsumeKinesis.class})
@UseCase(
        description = "Send messages so that each key's are stored in order.",
        keywords = {"order", "partition key"},
        configuration = """
                Set 'Stream Name', 'Region', 'AWS Credentials Provider Service' and 'Stream Partition Key'. Give the \
                input connection a FirstInFirstOutPrioritizer.""")
@UseCase(
        description = "Keep the messages that ConsumeKinesis could not parse in a dead-letter stream.",
        keywords = {"dead letter", "dlq"},
        configuration = """
                Connect parse.failure to it, set 'Stream Name' to the dead-letter stream and 'Ordering' to NONE. Each \
                message keeps its bytes and its key.""")
public final class PutKinesisStream extends AbstractPutProcessor {

    private static final List<PropertyDescriptor> PROPERTIES =
            PutProperties.list(PutProperties.STREAM, List.of(PutProperties.KEY), PutProperties.STREAM_TUNING);

    public PutKinesisStream() {
        super(Target.STREAM);
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    protected PublishSettings settings(PropertyContext context) {
        return PutProperties.streamSettings(context, Packing.NONE);
    }

    @Override
    protected InputFormat inputFormat(PropertyContext context) {
        return InputFormat.FLOW_FILE;
    }
}
