package io.nifikinesis.standins;

import java.io.OutputStream;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;

@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@CapabilityDescription("""
        Does what NiFi asks of any publisher, and calls nothing: reads each FlowFile, sets two attributes and reports \
        a send. It shows how fast a publisher could be.""")
public class PretendToSend extends AbstractProcessor {
    private static final Relationship SUCCESS =
            new Relationship.Builder().name("success").build();
    private static final int BATCH_SIZE = 500;
    private static final String SEQUENCE_PREFIX = "4".repeat(48);

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        for (FlowFile flowFile : session.get(BATCH_SIZE)) {
            session.exportTo(flowFile, OutputStream.nullOutputStream());
            FlowFile sent = session.putAllAttributes(
                    flowFile,
                    Map.of(
                            "aws.kinesis.shard.id",
                            "shardId-000000000000",
                            "aws.kinesis.sequence.number",
                            SEQUENCE_PREFIX + flowFile.getId()));
            session.getProvenanceReporter().send(sent, "kinesis://nowhere");
            session.transfer(sent, SUCCESS);
        }
    }
}
