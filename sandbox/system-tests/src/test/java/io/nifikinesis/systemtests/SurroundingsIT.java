package io.nifikinesis.systemtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Feed;
import io.nifikinesis.realnifi.FlowFile;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.realnifi.Service;
import io.nifikinesis.testkit.LocalProxy;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.SelfSigned;
import io.nifikinesis.testkit.TlsFront;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.util.VersionInfo;

/** The NAR among what a production NiFi has round it: other NARs, a proxy and TLS. */
@ExtendWith(SandboxExtension.class)
class SurroundingsIT {

    @Test
    void aNarWithAnotherSdkVersionSharesTheFlowAndTheCredentialsService(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(1);
        Processor ours = sandbox.awsProcessor("PutKinesisStream", Map.of("Stream Name", stream.name()))
                .autoTerminate("failure", "invalid");
        Processor theirs = sandbox.awsProcessor("PutWithParentSdk", Map.of("Stream Name", stream.name()));
        Feed feed = sandbox.feed(ours);
        sandbox.group().connect(ours, theirs, "success");
        Capture sentByThem = sandbox.capture(theirs, "success");
        Capture polled = consume(sandbox, stream, "SHARED_THROUGHPUT", Map.of());
        Capture pushed = consume(sandbox, stream, "ENHANCED_FAN_OUT", Map.of());
        sandbox.group().start();

        feed.send("twice".getBytes(UTF_8), Map.of());

        assertArrive(List.of("twice", "twice"), polled, pushed);
        assertArrive(List.of("twice"), sentByThem);
        FlowFile sent = sentByThem.flowFiles().getFirst();
        assertThat(sent.attribute("sdk.version")).startsWith("2.").isNotEqualTo(VersionInfo.SDK_VERSION);
        assertThat(sandbox.group().bulletins()).isEmpty();
    }

    @Test
    void everyCallGoesThroughTheProxyWithItsPasswordAndOverTls(Sandbox sandbox) {
        LocalStream stream = sandbox.stream(1);
        try (TlsFront kinesis = TlsFront.start(sandbox.aws().endpoint(), SharedServers.TRUSTED);
                LocalProxy proxy = LocalProxy.start(kinesis.endpoint())) {
            Service service = sandbox.group()
                    .addService(
                            "StandardProxyConfigurationService",
                            Map.of(
                                    "proxy-type", "HTTP",
                                    "proxy-server-host", LocalProxy.HOST,
                                    "proxy-server-port", String.valueOf(proxy.port()),
                                    "proxy-user-name", LocalProxy.USER,
                                    "proxy-user-password", LocalProxy.PASSWORD));
            Map<String, String> route = Map.of(
                    "Endpoint Override URL",
                    kinesis.endpoint().toString(),
                    "Proxy Configuration Service",
                    service.id());
            Feed feed = sandbox.feed(sandbox.awsProcessor(
                            "PutKinesisStream", Map.of("Stream Name", stream.name(), "Stream Partition Key", "key"))
                    .set(route)
                    .autoTerminate("success", "failure", "invalid"));
            Capture polled = consume(sandbox, stream, "SHARED_THROUGHPUT", route);
            Capture pushed = consume(sandbox, stream, "ENHANCED_FAN_OUT", route);
            sandbox.group().start();

            feed.sendLines(List.of("1", "2", "3"), Map.of());

            assertArrive(List.of("1", "2", "3"), polled, pushed);
            assertThat(sandbox.group().bulletins()).isEmpty();
            sandbox.group().stop();
            assertThat(proxy.tunnels()).isGreaterThanOrEqualTo(4).isEqualTo(kinesis.connections());
            assertThat(sandbox.node().log()).doesNotContain(LocalProxy.PASSWORD);
        }
    }

    @Test
    void nothingIsSentToOrReadFromAServerWithAnUntrustedCertificate(Sandbox sandbox, @TempDir Path folder) {
        sandbox.useOwnAws();
        LocalStream stream = sandbox.stream(1);
        SelfSigned untrusted = SelfSigned.create(folder.resolve("untrusted.p12"), "ip:127.0.0.1");
        try (TlsFront kinesis = TlsFront.start(sandbox.aws().endpoint(), untrusted)) {
            Map<String, String> route = Map.of(
                    "Stream Name",
                    stream.name(),
                    "Endpoint Override URL",
                    kinesis.endpoint().toString());
            Processor consumer =
                    sandbox.awsProcessor("ConsumeKinesis", route).autoTerminate("success", "parse.failure");
            Processor publisher = sandbox.awsProcessor("PutKinesisStream", route)
                    .configure(Map.of("penaltyDuration", "0 sec"))
                    .autoTerminate("success", "invalid");
            Capture failed = sandbox.capture(publisher, "failure");
            sandbox.feed(publisher).sendLines(List.of("kept"), Map.of());

            sandbox.group().start();

            assertArrive(List.of("kept"), failed);
            assertThat(failed.flowFiles().getFirst().attribute("aws.kinesis.error.code"))
                    .isEqualTo("CertificateRefused");
            assertThat(Patience.await("a bulletin").until(consumer::bulletins, found -> !found.isEmpty()))
                    .anyMatch(bulletin -> bulletin.message().contains("trust store"));
            assertThat(sandbox.aws().calls()).isZero();
        }
    }

    private static Capture consume(Sandbox sandbox, LocalStream stream, String type, Map<String, String> more) {
        Processor consumer = sandbox.awsProcessor(
                        "ConsumeKinesis",
                        Map.of("Stream Name", stream.name(), "Consumer Type", type, "Application Name", "app"))
                .set(more)
                .autoTerminate("parse.failure");
        return sandbox.capture(consumer, "success");
    }

    private static void assertArrive(List<String> expected, Capture... captures) {
        for (Capture capture : captures) {
            assertThat(capture.awaitLines(expected.size())).isEqualTo(expected);
        }
    }
}
