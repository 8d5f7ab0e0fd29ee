package io.nifikinesis.soak;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.nifikinesis.realnifi.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/** A node's live heap after a full collection, and its threads, as jcmd reports them. Its reports stay in the node's home. */
record Vitals(long heapMegabytes, long platformThreads, long virtualThreads) {

    /** Room for NiFi's own pools and caches, which grow as they come into use. */
    private static final Vitals MOST_GROWTH = new Vitals(40, 20, 20);

    private static final Pattern TOTAL_BYTES = Pattern.compile("(?m)^Total +\\d+ +(\\d+)");
    private static final Pattern VIRTUAL_THREADS = Pattern.compile("(\\d+) +\\d+ +java\\.lang\\.VirtualThread ");

    /** Leaves out NiFi's bounded pools for REST calls and cluster messages, which swing by dozens. */
    private static final Pattern JAVA_THREAD = Pattern.compile(
            "(?m)^\"(?!NiFi Web Server|Replicate Request|Process Cluster Protocol|HttpClient-\\d+-Worker).*\" #\\d+");

    static Vitals of(Node node) {
        String histogram = jcmd(node, "GC.class_histogram");
        return new Vitals(
                number(TOTAL_BYTES, histogram) >> 20,
                JAVA_THREAD.matcher(jcmd(node, "Thread.print")).results().count(),
                number(VIRTUAL_THREADS, histogram));
    }

    /** Compares the last sample with the first. */
    static boolean areFlat(List<Vitals> samples) {
        return List.<ToLongFunction<Vitals>>of(Vitals::heapMegabytes, Vitals::platformThreads, Vitals::virtualThreads)
                .stream()
                .allMatch(figure -> figure.applyAsLong(samples.getLast()) - figure.applyAsLong(samples.getFirst())
                        <= figure.applyAsLong(MOST_GROWTH));
    }

    private static long number(Pattern pattern, String text) {
        return Long.parseLong(
                pattern.matcher(text).results().findFirst().orElseThrow().group(1));
    }

    private static String jcmd(Node node, String command) {
        try {
            Process jcmd = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "jcmd")
                                    .toString(),
                            Long.toString(node.pid()),
                            command)
                    .redirectErrorStream(true)
                    .start();
            String output = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
            Files.writeString(node.home().resolve(command + ".txt"), output, CREATE, APPEND);
            checkState(jcmd.onExit().join().exitValue() == 0, "jcmd failed: %s", output);
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
