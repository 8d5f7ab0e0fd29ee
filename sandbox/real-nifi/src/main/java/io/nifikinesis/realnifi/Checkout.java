package io.nifikinesis.realnifi;

import java.nio.file.Path;
import java.util.List;

/** Where the build left things. */
public final class Checkout {
    private static final List<String> BUILD = Io.resource("build.txt").lines().toList();
    private static final Path MODULE = Path.of(BUILD.get(0));

    private Checkout() {}

    public static Path root() {
        return MODULE.resolve("../..").normalize();
    }

    public static String version() {
        return BUILD.get(1);
    }

    /** The folder that a Git flow registry client would be given. */
    public static Path flows() {
        return root().resolve("nifi-kinesis-dlq-flow/flows");
    }

    /** A shipped flow, such as {@code dlq-to-stream}. */
    public static Path flow(String name) {
        return flows().resolve("kinesis/" + name + ".json");
    }

    /** 1,707 events from the U.S. Geological Survey's earthquake feed, one JSON object a line. */
    public static Path earthquakes() {
        return root().resolve("sandbox/data/earthquakes.ndjson");
    }

    public static Path productNar() {
        return root().resolve("nifi-kinesis-nar/target/nifi-kinesis-nar-" + version() + ".nar");
    }

    static Path standInsNar() {
        return root().resolve("sandbox/stand-ins/target/nifi-kinesis-stand-ins-" + version() + ".nar");
    }

    static Path classes() {
        return MODULE.resolve("target/classes");
    }

    /** NiFi's own jars and NARs. */
    static Path lib() {
        return MODULE.resolve("target/lib");
    }
}
