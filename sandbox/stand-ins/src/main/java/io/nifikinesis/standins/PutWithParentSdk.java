package io.nifikinesis.standins;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.List;
import java.util.Set;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.processors.aws.credentials.provider.AwsCredentialsProviderService;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.util.VersionInfo;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.kinesis.KinesisClient;

@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@CapabilityDescription("""
        Loads the AWS SDK as NiFi's own AWS NAR does, with its core from the parent NAR and its Kinesis client from \
        this one, and puts each FlowFile into a stream. It sets sdk.version.""")
public class PutWithParentSdk extends AbstractProcessor {
    private static final PropertyDescriptor CREDENTIALS = new PropertyDescriptor.Builder()
            .name("AWS Credentials Provider Service")
            .identifiesControllerService(AwsCredentialsProviderService.class)
            .required(true)
            .build();
    private static final PropertyDescriptor REGION =
            Properties.text("Region", "The Region to sign for.").required(true).build();
    private static final PropertyDescriptor ENDPOINT = Properties.text("Endpoint Override URL", "The local Kinesis.")
            .required(true)
            .build();
    private static final PropertyDescriptor STREAM = Properties.text("Stream Name", "The stream to write to.")
            .required(true)
            .build();
    private static final Relationship SUCCESS =
            new Relationship.Builder().name("success").build();

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(CREDENTIALS, REGION, ENDPOINT, STREAM);
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile flowFile = session.get();
        if (flowFile == null) {
            return;
        }
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        session.exportTo(flowFile, content);
        try (KinesisClient kinesis = KinesisClient.builder()
                .credentialsProvider(context.getProperty(CREDENTIALS)
                        .asControllerService(AwsCredentialsProviderService.class)
                        .getAwsCredentialsProvider())
                .region(Region.of(context.getProperty(REGION).getValue()))
                .endpointOverride(URI.create(context.getProperty(ENDPOINT).getValue()))
                .build()) {
            kinesis.putRecord(put -> put.streamName(context.getProperty(STREAM).getValue())
                    .partitionKey("key")
                    .data(SdkBytes.fromByteArray(content.toByteArray())));
        }
        session.transfer(session.putAttribute(flowFile, "sdk.version", loadedVersion()), SUCCESS);
    }

    /** The compiler would put the constant's value in place of a plain reference. */
    private static String loadedVersion() {
        try {
            return (String) VersionInfo.class.getField("SDK_VERSION").get(null);
        } catch (ReflectiveOperationException e) {
            throw new ProcessException(e);
        }
    }
}
