package io.nifikinesis.standins;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.TriggerSerially;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;

@TriggerSerially
@InputRequirement(InputRequirement.Requirement.INPUT_FORBIDDEN)
@CapabilityDescription("""
        Makes FlowFiles from the files of a folder, in order of name, and deletes each file once they are committed. \
        NAME.whole gives one FlowFile, and NAME.lines one for each line. NAME.attributes, if it is there, is a JSON \
        object with their attributes.""")
public class FeedFlowFiles extends AbstractProcessor {
    private static final PropertyDescriptor FOLDER = Properties.folder("The folder to empty.");
    private static final Relationship SUCCESS =
            new Relationship.Builder().name("success").build();
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String WHOLE = ".whole";
    private static final String LINES = ".lines";

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(FOLDER);
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        try (Stream<Path> entries =
                Files.list(Path.of(context.getProperty(FOLDER).getValue()))) {
            List<Path> files = entries.filter(file ->
                            file.toString().endsWith(WHOLE) || file.toString().endsWith(LINES))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                context.yield();
            }
            for (Path file : files) {
                feed(file, session);
            }
            session.commitAsync(() -> files.forEach(FeedFlowFiles::delete));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void feed(Path file, ProcessSession session) throws IOException {
        Map<String, String> attributes = Files.exists(sidecar(file))
                ? JSON.readValue(sidecar(file).toFile(), new TypeReference<Map<String, String>>() {})
                : Map.of();
        if (file.toString().endsWith(WHOLE)) {
            FlowFile flowFile = session.importFrom(file, true, session.create());
            session.transfer(session.putAllAttributes(flowFile, attributes), SUCCESS);
            return;
        }
        // Latin-1 maps each byte to one character, so any bytes pass through.
        try (BufferedReader lines = Files.newBufferedReader(file, ISO_8859_1)) {
            lines.lines().forEach(line -> {
                FlowFile flowFile = session.write(session.create(), out -> out.write(line.getBytes(ISO_8859_1)));
                session.transfer(session.putAllAttributes(flowFile, attributes), SUCCESS);
            });
        }
    }

    private static Path sidecar(Path file) {
        return file.resolveSibling(file.getFileName().toString().replaceFirst("\\.\\w+$", ".attributes"));
    }

    private static void delete(Path file) {
        try {
            Files.delete(file);
            Files.deleteIfExists(sidecar(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
