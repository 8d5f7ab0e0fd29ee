package io.nifikinesis.testkit;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** A new key and its self-signed certificate, which no JVM trusts until it is given {@link #trustProperties}. */
public record SelfSigned(Path keyStore) {

    private static final String PASSWORD = "only-for-tests";

    /** The name is a subject alternative name as keytool takes it, such as {@code ip:127.0.0.1}. */
    public static SelfSigned create(Path keyStore, String name) {
        try {
            Files.deleteIfExists(keyStore);
            Process keytool = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "keytool")
                                    .toString(),
                            "-genkeypair",
                            "-keyalg",
                            "EC",
                            "-dname",
                            "CN=test",
                            "-ext",
                            "san=" + name,
                            "-keystore",
                            keyStore.toString(),
                            "-storepass",
                            PASSWORD)
                    .redirectErrorStream(true)
                    .start();
            String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
            checkState(keytool.onExit().join().exitValue() == 0, "keytool failed: %s", output);
            return new SelfSigned(keyStore);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The system properties under which a JVM trusts this certificate and no other. */
    public Map<String, String> trustProperties() {
        return Map.of("javax.net.ssl.trustStore", keyStore.toString(), "javax.net.ssl.trustStorePassword", PASSWORD);
    }

    SSLContext serverContext() {
        SslContextFactory.Server factory = new SslContextFactory.Server();
        factory.setKeyStorePath(keyStore.toString());
        factory.setKeyStorePassword(PASSWORD);
        LifeCycle.start(factory);
        return factory.getSslContext();
    }
}
