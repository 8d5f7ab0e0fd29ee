package io.nifikinesis.standins;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;

@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@CapabilityDescription("""
        Drops FlowFiles unread, and adds a line to a file for each batch: the time, its records, its failures and \
        its bytes. Reading the file costs NiFi nothing, which polling a counter does.""")
public class TallyFlowFiles extends AbstractProcessor {
    private static final PropertyDescriptor FILE =
            Properties.text("File", "The file to add to.").required(true).build();
    private static final PropertyDescriptor FAILURES =
            Properties.flag("Failures", "Count each FlowFile as one failure, and not by its record.count.");
    private static final int BATCH_SIZE = 10_000;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(FILE, FAILURES);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        List<FlowFile> flowFiles = session.get(BATCH_SIZE);
        if (flowFiles.isEmpty()) {
            return;
        }
        boolean failures = context.getProperty(FAILURES).asBoolean();
        String line = System.currentTimeMillis()
                + " "
                + (failures
                        ? 0
                        : flowFiles.stream().mapToLong(TallyFlowFiles::records).sum())
                + " " + (failures ? flowFiles.size() : 0)
                + " " + flowFiles.stream().mapToLong(FlowFile::getSize).sum() + "\n";
        Path file = Path.of(context.getProperty(FILE).getValue());
        session.remove(flowFiles);
        session.commitAsync(() -> {
            try {
                Files.writeString(file, line, APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static long records(FlowFile flowFile) {
        String count = flowFile.getAttribute("record.count");
        return count == null ? 1 : Long.parseLong(count);
    }
}
