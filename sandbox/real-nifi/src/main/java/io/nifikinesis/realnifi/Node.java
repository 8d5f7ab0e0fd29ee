package io.nifikinesis.realnifi;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** One NiFi server, with its web UI and REST API on loopback. */
public final class Node extends Server {
    private final List<String> jvmFlags;
    private final int managementPort = Io.freePort();
    private final NiFi api;

    Node(Launch launch, Path home, @Nullable ZooKeeper zooKeeper) {
        super(home);
        int port = Io.freePort();
        jvmFlags = List.copyOf(launch.jvmFlags);
        api = NiFi.at(URI.create("http://127.0.0.1:" + port));
        Io.empty(home, "work");
        Io.run(() -> {
            Files.createDirectories(extensions());
            Path nars = Files.createDirectories(home.resolve("nars"));
            for (Path nar : launch.nars) {
                Files.copy(nar, nars.resolve(nar.getFileName()));
            }
            configure(launch, port, zooKeeper);
        });
    }

    /** Starts a standalone NiFi with an empty canvas, and waits until it serves. */
    public static Node start(Launch launch) {
        Node node = new Node(launch, launch.folder, null);
        node.start();
        return node;
    }

    public NiFi api() {
        return api;
    }

    /** Drops a NAR into the folder that NiFi watches, waits for its processors, and returns where it now is. */
    @CanIgnoreReturnValue
    public Path install(Path nar) {
        int before = api.processorTypeCount();
        Path installed = Io.get(() -> Files.copy(nar, extensions().resolve(nar.getFileName())));
        Patience.await("NiFi to load " + installed).until(() -> api.processorTypeCount() > before);
        return installed;
    }

    @Override
    List<String> jvmFlags() {
        return ImmutableList.<String>builder()
                .addAll(jvmFlags)
                .add("-Djava.awt.headless=true", "-Djava.net.preferIPv4Stack=true")
                .add("-Dnifi.properties.file.path=conf/nifi.properties")
                .add("-Dorg.apache.nifi.management.server.address=127.0.0.1:" + managementPort)
                .build();
    }

    @Override
    String classPath() {
        return Checkout.lib() + "/*";
    }

    @Override
    List<String> program() {
        return List.of("org.apache.nifi.NiFi");
    }

    @Override
    boolean isReady() {
        return api.isReady();
    }

    private Path extensions() {
        return home().resolve("extensions");
    }

    private void configure(Launch launch, int port, @Nullable ZooKeeper zooKeeper) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(Io.resource("nifi.properties")));
        properties.setProperty("nifi.nar.library.directory", Checkout.lib().toString());
        properties.setProperty("nifi.web.http.port", Integer.toString(port));
        String stateProviders = Io.resource("state-management.xml");
        if (zooKeeper != null) {
            properties.setProperty("nifi.cluster.is.node", "true");
            properties.setProperty("nifi.cluster.node.protocol.port", Integer.toString(Io.freePort()));
            properties.setProperty("nifi.cluster.load.balance.port", Integer.toString(Io.freePort()));
            properties.setProperty("nifi.zookeeper.connect.string", zooKeeper.address());
            stateProviders = stateProviders.replace("ZOOKEEPER_ADDRESS", zooKeeper.address());
        }
        launch.properties.forEach(properties::setProperty);
        Path conf = Files.createDirectories(home().resolve("conf"));
        Files.writeString(conf.resolve("state-management.xml"), stateProviders);
        try (OutputStream out = Files.newOutputStream(conf.resolve("nifi.properties"))) {
            properties.store(out, null);
        }
    }
}
