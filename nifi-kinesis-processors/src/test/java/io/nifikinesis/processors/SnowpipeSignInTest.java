package io.nifikinesis.processors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.processors.snowflake.SnowflakeProperties.Openflow;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.SelfSigned;
import io.nifikinesis.testkit.TlsFront;
import io.nifikinesis.testkit.snowpipe.PrivateKeyStub;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.proxy.ProxyConfiguration;
import org.apache.nifi.proxy.ProxyConfigurationService;
import org.apache.nifi.util.MockProcessContext;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.io.TempDir;

class SnowpipeSignInTest extends SnowpipeTestBase {
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @ConcurrentTest
    void pastedNamesAndABlankRoleSignIn() {
        runner.setProperty("Account", " https://local-sandbox.snowflakecomputing.com/ ");
        runner.setProperty("User", " nifi\n");
        runner.setProperty("Role", "");

        assertThat(Runs.verify(runner))
                .allMatch(step -> step.getOutcome() == ConfigVerificationResult.Outcome.SUCCESSFUL)
                .hasSize(2);
        assertThat(table.rows()).isEmpty();
    }

    @ConcurrentTest
    void verifyNamesTheGrantsWhenTheTableIsMissing() {
        runner.setProperty("Table", "missing");

        assertThat(Runs.verify(runner).getLast().getExplanation()).contains("missing-STREAMING", "INSERT");
    }

    @ConcurrentTest
    void anotherKeyFailsAtOnceWithTheRemedyAndNoToken() throws Exception {
        KeyPairGenerator keys = KeyPairGenerator.getInstance("RSA");
        keys.initialize(2048);
        Runs.addService(
                runner,
                "Private Key Service",
                new PrivateKeyStub(keys.generateKeyPair().getPrivate()));

        publish(row("a"));

        assertThat(errorMessage("failure")).contains("RSA_PUBLIC_KEY").doesNotContain("eyJ");
        assertThat(snowpipe.calls()).isEqualTo(2);
    }

    @ConcurrentTest
    void theManagedTokenIsReadAgainWhenOpenflowReplacesIt(@TempDir Path directory) throws IOException {
        TestRunner managed = publisher(new PublishSnowpipeStreaming(new Openflow(null, directory)));
        managed.setProperty("Authentication Strategy", "SNOWFLAKE_MANAGED");
        Files.writeString(
                Files.createDirectory(directory.resolve("session")).resolve("token"),
                snowpipe.newManagedToken("") + "\n");
        managed.enqueue(row("a"));
        managed.run(1, false);

        snowpipe.faults().expireTokens();
        Files.writeString(
                Files.createDirectory(directory.resolve("serviceaccount")).resolve("token"),
                snowpipe.newManagedToken("WIF.OIDC."));
        managed.enqueue(row("b"));
        managed.run();

        assertThat(stored()).containsExactly("a", "b");
    }

    @ConcurrentTest
    void managedSignInIsInvalidOutsideOpenflow(@TempDir Path directory) {
        TestRunner managed = publisher(new PublishSnowpipeStreaming(new Openflow(null, directory)));
        managed.setProperty("Authentication Strategy", "SNOWFLAKE_MANAGED");
        managed.setProperty("Endpoint Override URL", "");

        assertThat(((MockProcessContext) managed.getProcessContext()).validate())
                .singleElement()
                .asString()
                .contains("choose Key Pair");
    }

    @ConcurrentTest
    void noTokenGoesToAServerWithAnUntrustedCertificate(@TempDir Path directory) {
        SelfSigned untrusted = SelfSigned.create(directory.resolve("server.p12"), "ip:127.0.0.1");
        try (TlsFront front = TlsFront.start(URI.create(snowpipe.endpoint()), untrusted)) {
            runner.setProperty("Endpoint Override URL", front.endpoint().toString());

            assertThat(Runs.verify(runner).getFirst().getExplanation())
                    .contains("SSLHandshakeException", "trust store");
            assertThat(snowpipe.calls()).isZero();
        }
    }

    @ConcurrentTest
    void callsGoThroughTheProxyWithItsLogin() throws IOException {
        List<String> seen = new CopyOnWriteArrayList<>();
        HttpServer proxy = HttpServer.create(LOOPBACK, 0);
        proxy.createContext("/", exchange -> {
            seen.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            exchange.sendResponseHeaders(407, -1);
            exchange.close();
        });
        proxy.start();
        try {
            Runs.addService(runner, "Proxy Configuration Service", new ProxyStub(proxy.getAddress()));

            publish(row("a"));

            assertThat(seen)
                    .containsExactly(snowpipe.endpoint() + "/v2/streaming/hostname Basic "
                            + Base64.getEncoder().encodeToString("me:secret".getBytes(UTF_8)));
            assertThat(errorMessage("failure"))
                    .contains("proxy's user and password")
                    .doesNotContain("secret");
            assertThat(snowpipe.calls()).isZero();
        } finally {
            proxy.stop(0);
        }
    }

    private static final class ProxyStub extends AbstractControllerService implements ProxyConfigurationService {
        private final InetSocketAddress address;

        ProxyStub(InetSocketAddress address) {
            this.address = address;
        }

        @Override
        public ProxyConfiguration getConfiguration() {
            ProxyConfiguration proxy = new ProxyConfiguration();
            proxy.setProxyType(Proxy.Type.HTTP);
            proxy.setProxyServerHost("127.0.0.1");
            proxy.setProxyServerPort(address.getPort());
            proxy.setProxyUserName("me");
            proxy.setProxyUserPassword("secret");
            return proxy;
        }
    }
}
