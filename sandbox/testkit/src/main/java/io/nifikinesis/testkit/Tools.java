package io.nifikinesis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.opentest4j.TestAbortedException;

/** Finds the emulators' programs, and installs them into a cache that checkouts and parallel builds share. */
final class Tools {
    private static final int INSTALL_MINUTES = 10;

    private final Map<String, String> environment;

    Tools(Map<String, String> environment) {
        this.environment = environment;
    }

    /** The folder of an npm package. */
    Path npmPackage(String name, String version) {
        String remedy = "This test needs " + name + ", which it installs with npm. Install Node.js 20 or later.";
        Path npm = onPath("node").flatMap(node -> onPath("npm")).orElseThrow(() -> missing(remedy));
        Path home = cache().resolve(name + "-" + version);
        install(
                home,
                List.of(
                        npm.toString(),
                        "install",
                        "--prefix=" + home,
                        "--ignore-scripts",
                        "--no-audit",
                        "--no-fund",
                        name + "@" + version));
        return home.resolve("node_modules").resolve(name);
    }

    /** This version of moto's server where micromamba can install it, or else the one on the PATH. */
    Path motoServer(String version) {
        Optional<Path> micromamba = onPath("micromamba");
        if (micromamba.isEmpty()) {
            return onPath("moto_server")
                    .orElseThrow(() -> missing("This test needs moto. Install micromamba, or put moto_server on the"
                            + " PATH: pip install 'moto[server]==" + version + "'."));
        }
        Path home = cache().resolve("moto-" + version);
        install(
                home,
                List.of(
                        micromamba.get().toString(),
                        "create",
                        "--yes",
                        "--prefix=" + home,
                        "--override-channels",
                        "--channel=conda-forge",
                        "moto=" + version,
                        "flask",
                        "flask-cors"));
        return home.resolve("bin/moto_server");
    }

    private RuntimeException missing(String remedy) {
        if (Boolean.parseBoolean(environment.get("CI"))) {
            return new IllegalStateException(remedy);
        }
        return new TestAbortedException(remedy);
    }

    private Optional<Path> onPath(String program) {
        return Splitter.on(File.pathSeparatorChar)
                .omitEmptyStrings()
                .splitToStream(environment.getOrDefault("PATH", ""))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private Path cache() {
        String xdg = environment.getOrDefault("XDG_CACHE_HOME", "");
        Path root = xdg.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(xdg);
        return root.resolve("nifi-kinesis").toAbsolutePath();
    }

    /** Runs the command unless it has filled the folder before. What an interrupted run left is thrown away. */
    static synchronized void install(Path home, List<String> command) {
        Path done = home.resolve(".installed");
        if (Files.exists(done)) {
            return;
        }
        try {
            MoreFiles.createParentDirectories(home);
            try (FileChannel lock = FileChannel.open(Path.of(home + ".lock"), CREATE, WRITE)) {
                lock.lock();
                if (!Files.exists(done)) {
                    if (Files.exists(home)) {
                        MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
                    }
                    run(command, Path.of(home + ".log"));
                    Files.createFile(done);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot install into " + home, e);
        }
    }

    private static void run(List<String> command, Path log) throws IOException {
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            if (!process.waitFor(INSTALL_MINUTES, TimeUnit.MINUTES) || process.exitValue() != 0) {
                throw new IOException(
                        String.join(" ", command) + " failed:\n" + new String(Files.readAllBytes(log), UTF_8));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted", e);
        } finally {
            process.destroyForcibly();
        }
    }
}
