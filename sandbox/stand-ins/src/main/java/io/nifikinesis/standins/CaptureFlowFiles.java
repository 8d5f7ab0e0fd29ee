package io.nifikinesis.standins;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.TriggerSerially;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.exception.ProcessException;

@TriggerSerially
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@CapabilityDescription("""
        Appends each FlowFile to a file, as a line of JSON with its attributes, its content and the time, before it \
        drops the FlowFile. While the folder holds a file named 'fail', it rolls back instead.""")
public class CaptureFlowFiles extends AbstractProcessor {
    private static final PropertyDescriptor FOLDER = Properties.folder("The folder to write to.");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int BATCH_SIZE = 1000;

    /** Each node, and each life of a node, has its own file, so a line torn by a crash is always a file's last. */
    private final String fileName = UUID.randomUUID() + ".ndjson";

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(FOLDER);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        Path folder = Path.of(context.getProperty(FOLDER).getValue());
        if (Files.exists(folder.resolve("fail"))) {
            context.yield();
            throw new ProcessException("Failing, as the test asked");
        }
        try (OutputStream out =
                new BufferedOutputStream(Files.newOutputStream(folder.resolve(fileName), CREATE, APPEND))) {
            for (FlowFile flowFile : session.get(BATCH_SIZE)) {
                try (InputStream content = session.read(flowFile)) {
                    out.write(JSON.writeValueAsBytes(Map.of(
                            "at",
                            Instant.now().toString(),
                            "created",
                            flowFile.getEntryDate(),
                            "attributes",
                            flowFile.getAttributes(),
                            "content",
                            content.readAllBytes())));
                    out.write('\n');
                }
                session.remove(flowFile);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
