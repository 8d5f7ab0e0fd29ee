package io.nifikinesis.realnifi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Files and ports, with unchecked exceptions: in the sandbox nobody can recover from these. */
final class Io {
    private Io() {}

    interface Action {
        void run() throws IOException, InterruptedException;
    }

    interface Query<T> {
        T get() throws IOException, InterruptedException;
    }

    static <T> T get(Query<T> query) {
        try {
            return query.get();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted", e);
        }
    }

    static void run(Action action) {
        get(() -> {
            action.run();
            return true;
        });
    }

    static String resource(String name) {
        return get(() -> Resources.toString(Resources.getResource(Io.class, name), UTF_8));
    }

    static List<Path> list(Path folder) {
        return get(() -> {
            try (Stream<Path> entries = Files.list(folder)) {
                return entries.sorted().toList();
            }
        });
    }

    /** Makes the folder if it is missing, and deletes all in it but the entries named. */
    static void empty(Path folder, String... kept) {
        run(() -> {
            for (Path entry : list(Files.createDirectories(folder))) {
                if (!List.of(kept).contains(entry.getFileName().toString())) {
                    MoreFiles.deleteRecursively(entry, RecursiveDeleteOption.ALLOW_INSECURE);
                }
            }
        });
    }

    /**
     * A port that is free now. It lies below the range that the system hands to outgoing connections, so none of
     * those takes it while a server starts or restarts.
     */
    static int freePort() {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(10_000, 32_000);
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException taken) {
                // Try another.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
