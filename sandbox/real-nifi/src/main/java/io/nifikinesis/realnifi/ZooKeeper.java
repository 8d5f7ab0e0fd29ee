package io.nifikinesis.realnifi;

import static com.google.common.collect.MoreCollectors.onlyElement;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A single ZooKeeper server, run from the jars that NiFi's framework NAR carries. */
public final class ZooKeeper extends Server {
    private static final Pattern NEEDED = Pattern.compile("(zookeeper|netty|metrics-core|snappy|commons-io).*\\.jar");

    private final int port = Io.freePort();

    ZooKeeper(Path home) {
        super(home);
        Io.empty(home);
        Io.run(() -> {
            Files.writeString(home.resolve("zoo.cfg"), """
                    clientPortAddress=127.0.0.1
                    clientPort=%d
                    dataDir=data
                    tickTime=2000
                    admin.enableServer=false
                    """.formatted(port));
            unpackJars(Files.createDirectories(home.resolve("lib")));
        });
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    @Override
    List<String> jvmFlags() {
        return List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    }

    @Override
    String classPath() {
        return "lib/*" + File.pathSeparator + Checkout.lib() + "/*";
    }

    @Override
    List<String> program() {
        return List.of("org.apache.zookeeper.server.ZooKeeperServerMain", "zoo.cfg");
    }

    @Override
    boolean isReady() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notListening) {
            return false;
        }
    }

    private static void unpackJars(Path target) throws IOException {
        Path framework = Io.list(Checkout.lib()).stream()
                .filter(file -> file.getFileName().toString().startsWith("nifi-framework-nar"))
                .collect(onlyElement());
        try (FileSystem nar = FileSystems.newFileSystem(framework)) {
            for (Path jar : Io.list(nar.getPath("META-INF/bundled-dependencies"))) {
                String name = jar.getFileName().toString();
                if (NEEDED.matcher(name).matches()) {
                    Files.copy(jar, target.resolve(name));
                }
            }
        }
    }
}
