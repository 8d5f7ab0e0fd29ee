package io.nifikinesis.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.NiFi;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.testkit.Emulator;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all trials share: one NiFi in a process of its own, and the local services in this one. */
final class Lab implements AutoCloseable {
    /** The round trip of a service that is not on this machine. */
    static final Duration ROUND_TRIP = Duration.ofMillis(20);

    private final Options options;
    private final Path folder;
    private final Node node;
    private final LocalAws aws;
    private final LocalSnowpipe snowpipe;
    private @Nullable Emulator dynamoDb;

    Lab(Options options, Path folder) throws IOException {
        this.options = options;
        this.folder = Files.createDirectories(folder);
        Launch launch = Launch.in(folder.resolve("nifi"))
                .jvmFlags(Jvm.FLAGS.toArray(String[]::new))
                // Back pressure keeps a real queue short of swapping; a staged one is longer.
                .property("nifi.queue.swap.threshold", "1000000")
                // Content is deleted at a checkpoint. Every 20 s, that would bill one contender for another's files.
                .property("nifi.flowfile.repository.checkpoint.interval", "1 sec");
        options.peerNars().forEach(launch::nar);
        this.node = Node.start(launch);
        this.aws = LocalAws.start();
        this.snowpipe = LocalSnowpipe.start();
    }

    Options options() {
        return options;
    }

    NiFi nifi() {
        return node.api();
    }

    Jvm nifiJvm() {
        return new Jvm(ProcessHandle.of(node.pid()).orElseThrow());
    }

    LocalAws aws() {
        return aws;
    }

    LocalSnowpipe snowpipe() {
        return snowpipe;
    }

    /** Stock NiFi and the KCL keep their leases in DynamoDB. */
    void needDynamoDb() {
        if (dynamoDb == null) {
            dynamoDb = Emulator.dynalite();
            aws.forwardDynamoDb(dynamoDb.endpoint());
        }
    }

    List<String> messages(Shape shape) throws IOException {
        return shape.messages(options.inputs());
    }

    Path file(Trial trial, String extension) {
        return folder.resolve(trial.slug() + "." + extension);
    }

    /**
     * Writes and deletes a file. A virtual machine may give idle memory back to its host, and a write to such memory
     * costs ten times as much, which would fall on some rounds and not on others.
     */
    void warmPageCache(long bytes) throws IOException {
        byte[] block = new byte[1 << 20];
        Path scratch = folder.resolve("scratch");
        try (OutputStream out = Files.newOutputStream(scratch)) {
            for (long written = 0; written < bytes; written += block.length) {
                out.write(block);
            }
        }
        Files.delete(scratch);
    }

    /** Also deletes NiFi's content, of which a run leaves gigabytes. */
    @Override
    public void close() throws IOException {
        node.close();
        aws.close();
        snowpipe.close();
        if (dynamoDb != null) {
            dynamoDb.close();
        }
        for (String repository : List.of("content_repository", "provenance_repository")) {
            MoreFiles.deleteRecursively(node.home().resolve(repository), RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
