package io.nifikinesis.standins;

import java.util.List;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;

@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@CapabilityDescription("""
        Drops FlowFiles unread, and adds them to the counters FlowFiles, Bytes and Records. A FlowFile with no \
        record.count is one record.""")
public class CountFlowFiles extends AbstractProcessor {
    private static final int BATCH_SIZE = 10_000;

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        List<FlowFile> flowFiles = session.get(BATCH_SIZE);
        session.adjustCounter("FlowFiles", flowFiles.size(), false);
        session.adjustCounter(
                "Bytes", flowFiles.stream().mapToLong(FlowFile::getSize).sum(), false);
        session.adjustCounter(
                "Records", flowFiles.stream().mapToLong(CountFlowFiles::records).sum(), false);
        session.remove(flowFiles);
    }

    private static long records(FlowFile flowFile) {
        String count = flowFile.getAttribute("record.count");
        return count == null ? 1 : Long.parseLong(count);
    }
}
