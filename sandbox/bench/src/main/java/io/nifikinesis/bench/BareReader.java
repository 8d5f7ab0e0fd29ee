package io.nifikinesis.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;

/** What the programs share that read a stream outside NiFi and only count. */
record BareReader(URI endpoint, String stream, Path tally) {

    /** Also ties this JVM's life to the benchmark's. */
    @SuppressWarnings("FutureReturnValueIgnored") // Halting has no result.
    static BareReader of(String[] arguments) {
        ProcessHandle.current()
                .parent()
                .orElseThrow()
                .onExit()
                .thenRun(() -> Runtime.getRuntime().halt(1));
        return new BareReader(URI.create(arguments[0]), arguments[1], Path.of(arguments[2]));
    }

    void count(long records, long bytes) {
        try {
            Tally.note(tally, records, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
