package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Connection;
import io.nifikinesis.realnifi.FlowFile;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.realnifi.Registry;
import io.nifikinesis.realnifi.StandIns;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The next release is this one under another version number, with one setting of the flow changed. */
@Tag("long")
@Isolated
class UpgradeIT {
    private static final String FLOW = "dlq-to-stream";
    private static final String NEXT = "99.0.0";

    @Test
    void copiesOfAFlowKeepTheirCheckpointsParametersAndQueues(@TempDir Path folder) throws IOException {
        Path registered = Files.createDirectory(folder.resolve("kinesis")).resolve(FLOW + ".json");
        Files.writeString(registered, StandIns.swapInto(Checkout.flow(FLOW)));
        try (LocalAws aws = LocalAws.start();
                Node nifi = Node.start(Launch.in(SharedServers.TARGET.resolve("nifi-to-upgrade"))
                        .quickStart()
                        .withoutProduct())) {
            Path oldNar = nifi.install(Checkout.productNar());
            Group root = nifi.api().root();
            Registry registry = nifi.api().addRegistry(folder);
            Copy first = new Copy(nifi, aws, "first", root.upload(Checkout.flow(FLOW)));
            first.flow.parameters().rename("first");
            Copy second = new Copy(nifi, aws, "second", root.upload(Checkout.flow(FLOW)));
            Copy versioned = new Copy(nifi, aws, "versioned", registry.importFlow(root, "kinesis", FLOW));
            List<Copy> copies = List.of(first, second, versioned);
            copies.forEach(Copy::publishRound);

            // Without a restart: add the new NAR, and change the flow's version.
            nifi.install(nextNar(folder));
            Files.writeString(registered, nextFlow(Files.readString(registered)));
            registry.changeToLatestVersion(versioned.flow, "kinesis", FLOW);
            assertThat(versioned.consumer().version()).isEqualTo(NEXT);
            assertThat(versioned
                            .publisher()
                            .entity()
                            .at("/component/config/maxBackoffPeriod")
                            .asText())
                    .isEqualTo("20 mins");
            copies.forEach(Copy::publishRound);

            // With a restart: NiFi moves every processor to the only version that is left.
            nifi.stop();
            Files.delete(oldNar);
            nifi.start();
            assertThat(copies)
                    .allSatisfy(copy -> assertThat(copy.consumer().version()).isEqualTo(NEXT));
            copies.forEach(Copy::publishRound);
            copies.forEach(Copy::assertEachMessageIsThereOnce);
        }
    }

    /** A running flow whose good messages stay queued. Its dead-letter stream is its source, so those are parked. */
    private static final class Copy {
        private final Group flow;
        private final LocalStream source;
        private final Capture output;
        private final Connection good;
        private final Connection parked;
        private int rounds;

        Copy(Node nifi, LocalAws aws, String name, Group flow) {
            this.flow = flow;
            source = aws.kinesis().createStream(name, 1);
            flow.parameters()
                    .set(LocalParameters.kinesis(aws.endpoint(), Map.of("Source Stream", name, "DLQ Stream", name)));
            output = nifi.api().root().addCapture(nifi.home().resolve(name));
            good = nifi.api().root().connect(flow.outputPort("Messages"), output);
            parked = flow.connection("Parked messages");
            flow.start();
        }

        Processor consumer() {
            return flow.processor("Read source stream");
        }

        Processor publisher() {
            return flow.processor("Send dead letters");
        }

        void publishRound() {
            source.put("key", goodMessage(rounds));
            source.put("key", brokenMessage(rounds));
            rounds++;
            await("round " + rounds + " of " + source.name())
                    .until(() -> good.size() >= rounds && parked.size() >= rounds);
        }

        void assertEachMessageIsThereOnce() {
            await("the last parked message")
                    .until(() -> parked.flowFiles().getLast().text().equals(brokenMessage(rounds - 1)));
            assertThat(parked.flowFiles())
                    .map(FlowFile::text)
                    .isEqualTo(IntStream.range(0, rounds)
                            .mapToObj(this::brokenMessage)
                            .toList());
            output.start();
            await("the last good message").until(() -> output.lines().contains(goodMessage(rounds - 1)));
            assertThat(output.lines())
                    .isEqualTo(IntStream.range(0, rounds)
                            .mapToObj(this::goodMessage)
                            .toList());
        }

        private String goodMessage(int round) {
            return "{\"" + source.name() + "\":" + round + "}";
        }

        private String brokenMessage(int round) {
            return source.name() + " " + round;
        }
    }

    private static Path nextNar(Path folder) throws IOException {
        Path nar = folder.resolve("nifi-kinesis-nar-" + NEXT + ".nar");
        // NiFi unpacks entries in their order, and needs each folder before its files.
        try (JarFile old = new JarFile(Checkout.productNar().toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(nar))) {
            Manifest manifest = old.getManifest();
            manifest.getMainAttributes().putValue("Nar-Version", NEXT);
            for (JarEntry entry : Collections.list(old.entries())) {
                out.putNextEntry(new ZipEntry(entry.getName()));
                if (entry.getName().equals(JarFile.MANIFEST_NAME)) {
                    manifest.write(out);
                } else {
                    old.getInputStream(entry).transferTo(out);
                }
            }
        }
        return nar;
    }

    private static String nextFlow(String flow) {
        String ours = "\"artifact\":\"nifi-kinesis-nar\",\"group\":\"io.nifikinesis\",\"version\":\"";
        return flow.replace(ours + Checkout.version(), ours + NEXT).replace("10 mins", "20 mins");
    }
}
