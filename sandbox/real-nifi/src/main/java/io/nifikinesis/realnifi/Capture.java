package io.nifikinesis.realnifi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Bytes;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A processor that ends a flow and keeps what it gets in files, where it survives a crash of NiFi. */
public final class Capture extends Processor {
    private final Path folder;

    Capture(Group group, String id, Path folder) {
        super(group, id);
        this.folder = folder;
    }

    /** {@code created} is when the FlowFile entered the flow. */
    public record Arrival(Instant at, Instant created, FlowFile flowFile) {}

    /** All that has arrived, on any node, oldest first. */
    public List<Arrival> arrivals() {
        return follow().get();
    }

    /** Each call of the result gives what has arrived since the call before, oldest first. */
    public Supplier<List<Arrival>> follow() {
        Map<Path, Long> offsets = new HashMap<>();
        return () -> Io.list(folder).stream()
                .filter(file -> file.toString().endsWith(".ndjson"))
                .flatMap(file -> newLines(file, offsets))
                .map(line -> arrival(Rest.parse(line.getBytes(UTF_8))))
                .sorted(Comparator.comparing(Arrival::at))
                .toList();
    }

    public List<FlowFile> flowFiles() {
        return arrivals().stream().map(Arrival::flowFile).toList();
    }

    /** The lines of all the FlowFiles. */
    public List<String> lines() {
        return flowFiles().stream().flatMap(flowFile -> flowFile.text().lines()).toList();
    }

    /** Waits until there are at least this many lines, and returns them all. */
    @CanIgnoreReturnValue
    public List<String> awaitLines(int count) {
        return Patience.await(count + " lines").until(this::lines, lines -> lines.size() >= count);
    }

    /** While it fails, the processor rolls back whatever it is offered. */
    public void setFailing(boolean failing) {
        Path flag = folder.resolve("fail");
        Io.run(failing ? () -> Files.writeString(flag, "") : () -> Files.deleteIfExists(flag));
    }

    /** A line that is still being written is left for the next call. */
    private static Stream<String> newLines(Path file, Map<Path, Long> offsets) {
        long offset = offsets.getOrDefault(file, 0L);
        byte[] bytes = Io.get(MoreFiles.asByteSource(file).slice(offset, Long.MAX_VALUE)::read);
        int complete = Bytes.lastIndexOf(bytes, (byte) '\n') + 1;
        offsets.put(file, offset + complete);
        return new String(bytes, 0, complete, UTF_8).lines();
    }

    private static Arrival arrival(JsonNode line) {
        return new Arrival(
                Instant.parse(line.path("at").asText()),
                Instant.ofEpochMilli(line.path("created").asLong()),
                new FlowFile(Rest.strings(line.path("attributes")), Io.get(line.path("content")::binaryValue)));
    }
}
