package io.nifikinesis.bench;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Follows the file in which a contender's sink notes each batch that it gets. */
final class Tally {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Duration SILENCE = Duration.ofSeconds(20);

    record Batch(long epochMillis, Count count) {}

    private final Path file;
    private long position;

    Tally(Path file) throws IOException {
        this.file = Files.write(file, new byte[0]).toAbsolutePath();
    }

    /** What TallyFlowFiles does inside NiFi. */
    static void note(Path file, long records, long bytes) throws IOException {
        String line = System.currentTimeMillis() + " " + records + " 0 " + bytes + "\n";
        Files.writeString(file, line, StandardOpenOption.APPEND);
    }

    static Count sum(List<Batch> batches) {
        return batches.stream().map(Batch::count).reduce(Count.NONE, Count::plus);
    }

    Path file() {
        return file;
    }

    /** The next batches, once they add up to what was sent. Fails if they don't. */
    List<Batch> await(Count sent) throws IOException, InterruptedException {
        List<Batch> batches = new ArrayList<>();
        long lastNews = System.nanoTime();
        while (sum(batches).messages() < sent.messages() && System.nanoTime() - lastNews < SILENCE.toNanos()) {
            Thread.sleep(POLL);
            if (batches.addAll(news())) {
                lastNews = System.nanoTime();
            }
        }
        if (!sum(batches).accountsFor(sent)) {
            throw new IllegalStateException("Sent " + sent + ", but got " + sum(batches));
        }
        return batches;
    }

    /** Fails if anything has come since the count was complete. */
    void requireNoMore() throws IOException {
        List<Batch> more = news();
        if (!more.isEmpty()) {
            throw new IllegalStateException("Got " + sum(more) + " more than was sent");
        }
    }

    private List<Batch> news() throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] added = new byte[Math.toIntExact(in.length() - position)];
            in.seek(position);
            in.readFully(added);
            String text = new String(added, StandardCharsets.US_ASCII);
            String whole = text.substring(0, text.lastIndexOf('\n') + 1);
            position += whole.length();
            return whole.lines().map(Tally::parse).toList();
        }
    }

    private static Batch parse(String line) {
        long[] fields =
                Splitter.on(' ').splitToStream(line).mapToLong(Long::parseLong).toArray();
        return new Batch(fields[0], new Count(fields[1], fields[2], fields[3]));
    }
}
