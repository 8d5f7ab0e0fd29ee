package io.nifikinesis.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A Java process, seen from outside. */
record Jvm(ProcessHandle process) {
    /**
     * A fixed heap, as NiFi's bootstrap sets one, paged in beforehand; compiler threads that last, so that their time
     * can be told apart; and stack samples that are not tied to safepoints.
     */
    static final List<String> FLAGS = List.of(
            "-Xms2g",
            "-Xmx2g",
            "-XX:+AlwaysPreTouch",
            "-XX:-UseDynamicNumberOfCompilerThreads",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+DebugNonSafepoints");

    private static final Duration GLANCE = Duration.ofMillis(100);
    private static final int MOST_GLANCES = 50;

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** Leaves out the JIT compiler, whose work goes on for minutes after a start and then ends. */
    Duration cpuTime() {
        return process.info().totalCpuDuration().orElseThrow().minus(compilerTime());
    }

    /** Only Linux shows a thread's time to another process. Elsewhere this is zero. */
    Duration compilerTime() {
        long nanos = 0;
        for (File thread : requireNonNullElse(new File("/proc/" + process.pid() + "/task").listFiles(), new File[0])) {
            try {
                if (Files.readString(thread.toPath().resolve("comm")).contains("CompilerThre")) {
                    String statistics = Files.readString(thread.toPath().resolve("schedstat"));
                    nanos += Long.parseLong(statistics.substring(0, statistics.indexOf(' ')));
                }
            } catch (IOException threadHasEnded) {
                // So it was not one of the compiler's.
            }
        }
        return Duration.ofNanos(nanos);
    }

    /** Waits for work that trails a commit, such as NiFi's indexing of provenance events. */
    void awaitQuiet() throws InterruptedException {
        for (int i = 0; i < MOST_GLANCES; i++) {
            Duration before = cpuTime();
            Thread.sleep(GLANCE);
            if (cpuTime().minus(before).compareTo(GLANCE.dividedBy(5)) <= 0) {
                return;
            }
        }
    }

    /** What survives a full collection. */
    long liveHeapBytes() throws IOException, InterruptedException {
        String histogram = jcmd("GC.class_histogram").strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }

    /** From JDK 25 on Linux, its CPU-time samples also cover time in system calls. */
    void startProfile() throws IOException, InterruptedException {
        jcmd(
                "JFR.start",
                "name=bench",
                "settings=profile",
                "+jdk.CPUTimeSample#enabled=true",
                "+jdk.CPUTimeSample#throttle=2ms");
    }

    void saveProfile(Path file) throws IOException, InterruptedException {
        jcmd("JFR.stop", "name=bench", "filename=\"" + file.toAbsolutePath() + "\"");
    }

    @CanIgnoreReturnValue
    private String jcmd(String... command) throws IOException, InterruptedException {
        Process jcmd = new ProcessBuilder(Lists.asList(tool("jcmd"), Long.toString(process.pid()), command))
                .redirectErrorStream(true)
                .start();
        String output = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
        checkState(jcmd.waitFor() == 0, "jcmd failed: %s", output);
        return output;
    }
}
