package io.nifikinesis.realnifi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** A processor that puts what a test sends into the flow, in order, through {@code success}. */
public final class Feed extends Processor {
    private final Path folder;
    private final AtomicLong sent = new AtomicLong();

    Feed(Group group, String id, Path folder) {
        super(group, id);
        this.folder = folder;
    }

    public void send(byte[] content, Map<String, String> attributes) {
        write(".whole", content, attributes);
    }

    /** Sends a FlowFile for each line, all with the same attributes. */
    public void sendLines(List<String> lines, Map<String, String> attributes) {
        write(".lines", String.join("\n", lines).getBytes(UTF_8), attributes);
    }

    private void write(String kind, byte[] content, Map<String, String> attributes) {
        String name = "%012d".formatted(sent.incrementAndGet());
        Io.run(() -> {
            Rest.JSON.writeValue(folder.resolve(name + ".attributes").toFile(), attributes);
            Path partial = Files.write(folder.resolve(name + ".partial"), content);
            Files.move(partial, folder.resolve(name + kind), StandardCopyOption.ATOMIC_MOVE);
        });
    }
}
