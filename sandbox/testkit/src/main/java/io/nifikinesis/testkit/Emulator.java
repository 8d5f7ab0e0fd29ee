package io.nifikinesis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import software.amazon.awssdk.core.SdkSystemSetting;

/**
 * Somebody else's emulator of an AWS service, as a child process on a free loopback port. It is installed on first use.
 * Where it cannot be, the calling test is skipped with a message that says what to install, or fails if {@code CI} is
 * {@code true}.
 *
 * <p>Neither Kinesis emulator speaks the SDK's CBOR, so while one is open this JVM's SDK clients speak JSON.
 */
public final class Emulator implements AutoCloseable {
    private static final Pattern ENDPOINT = Pattern.compile("http://127\\.0\\.0\\.1:\\d+(?=\\s)");
    private static final Tools TOOLS = new Tools(System.getenv());
    private static final Duration START_TIMEOUT = Duration.ofSeconds(60);

    /** The packages' own commands cannot be told to take a free port, and kinesalite's listens on every address. */
    private static final String NODE_SERVER = """
            const server = require(process.argv[1])(JSON.parse(process.argv[2]));
            server.keepAliveTimeout = 0;
            server.listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port));
            process.stdin.on('end', () => process.exit()).resume();
            """;

    private static int openWithoutCbor;

    private final Process process;
    private final Path log;
    private final Thread killer;
    private final boolean withoutCbor;
    private final URI endpoint;
    private boolean closed;

    /** Kinesis Data Streams. Streams are created, resharded and deleted without a wait. */
    public static Emulator kinesalite() {
        return node(
                TOOLS.npmPackage("kinesalite", "3.3.3"),
                "{\"createStreamMs\":0,\"updateStreamMs\":0,\"deleteStreamMs\":0,\"shardLimit\":1000}",
                true);
    }

    /** DynamoDB. Tables are created and deleted without a wait. */
    public static Emulator dynalite() {
        return node(
                TOOLS.npmPackage("dynalite", "4.0.0"),
                "{\"createTableMs\":0,\"updateTableMs\":0,\"deleteTableMs\":0}",
                false);
    }

    /** Kinesis Data Streams, Firehose, DynamoDB and S3, among others. It takes a few seconds to start. */
    public static Emulator moto() {
        return start(List.of(TOOLS.motoServer("5.1.22").toString(), "--host", "127.0.0.1", "--port", "0"), true);
    }

    private static Emulator node(Path module, String options, boolean withoutCbor) {
        return start(List.of("node", "--eval", NODE_SERVER, module.toString(), options), withoutCbor);
    }

    private static Emulator start(List<String> command, boolean withoutCbor) {
        try {
            return new Emulator(command, withoutCbor);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start " + command.getFirst(), e);
        }
    }

    private Emulator(List<String> command, boolean withoutCbor) throws IOException {
        this.withoutCbor = withoutCbor;
        log = Files.createTempFile("emulator", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        process = builder.start();
        killer = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(killer);
        countWithoutCbor(withoutCbor ? 1 : 0);
        try {
            endpoint = awaitEndpoint(process, log);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static URI awaitEndpoint(Process process, Path log) {
        String output = Awaitility.await("the emulator's endpoint")
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollInterval(Duration.ofMillis(20))
                .atMost(START_TIMEOUT)
                .until(
                        () -> new String(Files.readAllBytes(log), UTF_8),
                        text -> ENDPOINT.matcher(text).find() || !process.isAlive());
        Matcher address = ENDPOINT.matcher(output);
        if (!address.find()) {
            throw new IllegalStateException("The emulator ended as it started:\n" + output);
        }
        return URI.create(address.group());
    }

    private static synchronized void countWithoutCbor(int change) {
        openWithoutCbor += change;
        if (openWithoutCbor > 0) {
            System.setProperty(SdkSystemSetting.CBOR_ENABLED.property(), "false");
        } else if (change < 0) {
            System.clearProperty(SdkSystemSetting.CBOR_ENABLED.property());
        }
    }

    public URI endpoint() {
        return endpoint;
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        countWithoutCbor(withoutCbor ? -1 : 0);
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
        Runtime.getRuntime().removeShutdownHook(killer);
        log.toFile().delete();
    }
}
