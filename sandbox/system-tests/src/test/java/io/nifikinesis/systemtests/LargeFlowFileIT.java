package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class LargeFlowFileIT {
    private static final int LINE_BYTES = 1024;
    private static final int LINES = 2 * 1024 * 1024;

    @Test
    void twoGigabytesOfLinesArePublishedInAHeapOf256Megabytes(@TempDir Path folder) throws IOException {
        try (LocalAws aws = LocalAws.start();
                Node node = Node.start(Launch.in(folder.resolve("nifi")).heap("256m"))) {
            LocalStream stream = aws.kinesis().createStream("orders", 16);
            BitSet seen = new BitSet();
            aws.onCall(call -> {
                synchronized (seen) {
                    call.entries().forEach(entry -> seen.set(Integer.parseInt(new String(entry.data(), 0, 8, UTF_8))));
                }
                stream.trim();
            });
            Group group = node.api().root().addGroup("large");
            Processor publisher = group.addProcessor(
                            "PutKinesisRecord",
                            LocalParameters.processor(
                                    group.addCredentials(),
                                    aws.endpoint(),
                                    Map.of("Stream Name", "orders", "Input Format", "LINES")))
                    .autoTerminate("success");
            Capture unsent = group.addCapture(folder.resolve("unsent"));
            group.connect(publisher, unsent, "failure", "invalid");
            group.connect(group.addFeed(folder.resolve("feed")), publisher, "success");
            write(folder.resolve("feed/large.whole"));

            group.start();

            await("all lines")
                    .atMost(Duration.ofMinutes(3))
                    .until(() -> publisher.counter("Messages Sent") > 0
                            || !unsent.flowFiles().isEmpty()
                            || !publisher.bulletins().isEmpty());
            assertThat(publisher.bulletins()).isEmpty();
            assertThat(publisher.counter("Messages Sent")).isEqualTo(LINES);
            assertThat(aws.acceptedEntries()).isEqualTo(LINES);
            assertThat(seen.cardinality()).isEqualTo(LINES);
        }
    }

    private static void write(Path file) throws IOException {
        byte[] rest = ("x".repeat(LINE_BYTES - 9) + "\n").getBytes(UTF_8);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 20)) {
            for (int i = 0; i < LINES; i++) {
                out.write(Strings.padStart(String.valueOf(i), 8, '0').getBytes(UTF_8));
                out.write(rest);
            }
        }
    }
}
