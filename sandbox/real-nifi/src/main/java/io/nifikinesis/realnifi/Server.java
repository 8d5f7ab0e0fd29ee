package io.nifikinesis.realnifi;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A Java server in a process of its own, which can be stopped, killed and paused, and ends when this JVM does. */
public abstract class Server implements AutoCloseable {
    private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> RUNNING.forEach(Server::kill)));
    }

    private final Path home;
    private volatile @Nullable Process process;

    Server(Path home) {
        this.home = home;
    }

    abstract List<String> jvmFlags();

    abstract String classPath();

    /** The main class, then its arguments. */
    abstract List<String> program();

    abstract boolean isReady();

    /** Starts it again after {@link #stop} or {@link #kill}, with the same data and ports, and waits until it serves. */
    public void start() {
        spawn();
        awaitReady();
    }

    /** Shuts it down in good order. */
    public void stop() {
        // Process.destroy would also close its input, and so cut the tether.
        process().toHandle().destroy();
        Patience.await(home + " to stop").until(() -> !process().isAlive());
    }

    /** {@code kill -9}. */
    public void kill() {
        kill(process());
    }

    public void restart() {
        stop();
        start();
    }

    /** Freezes the process, as a long garbage collection or a suspended machine would. */
    public void pause() {
        signal("STOP");
    }

    public void resume() {
        signal("CONT");
    }

    public long pid() {
        return process().pid();
    }

    public Duration cpuTime() {
        return process().info().totalCpuDuration().orElseThrow();
    }

    public Path home() {
        return home;
    }

    public Path logFile() {
        return home.resolve("server.log");
    }

    /** All that it has logged, over all its starts. */
    public String log() {
        return new String(Io.get(() -> Files.readAllBytes(logFile())), UTF_8);
    }

    @Override
    public void close() {
        if (process != null) {
            kill();
        }
    }

    void spawn() {
        checkState(process == null || !process.isAlive(), "%s is already running", home);
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Dlogback.configurationFile=logback.xml");
        command.addAll(jvmFlags());
        command.addAll(List.of("-cp", classPath() + File.pathSeparator + Checkout.classes(), Tether.class.getName()));
        command.addAll(program());
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile().toFile()));
        // The sandbox must not pick up the user's AWS account.
        builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
        builder.environment()
                .putAll(Map.of(
                        "AWS_EC2_METADATA_DISABLED",
                        "true",
                        "AWS_ACCESS_KEY_ID",
                        StandIns.ACCESS_KEY,
                        "AWS_SECRET_ACCESS_KEY",
                        StandIns.SECRET_KEY,
                        "AWS_SESSION_TOKEN",
                        StandIns.SESSION_TOKEN));
        Io.run(() -> Files.writeString(home.resolve("logback.xml"), Io.resource("logback.xml")));
        process = Io.get(builder::start);
        RUNNING.add(process);
    }

    void awaitReady() {
        Patience.await(home + " to start").atMost(Duration.ofMinutes(5)).until(() -> {
            checkState(process().isAlive(), "The server ended while starting. See %s", logFile());
            return isReady();
        });
    }

    private static void kill(Process process) {
        process.destroyForcibly().onExit().join();
        RUNNING.remove(process);
    }

    private void signal(String name) {
        int status = Io.get(() -> new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid())
                .start()
                .waitFor());
        checkState(status == 0, "Cannot send %s to process %s", name, pid());
    }

    private Process process() {
        return requireNonNull(process, "Not started");
    }
}
