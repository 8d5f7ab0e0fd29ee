package io.nifikinesis.realnifi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How to start a NiFi. By default it has NiFi's own JVM settings, the product's NAR and the stand-ins. */
public final class Launch {
    final Path folder;
    final List<String> jvmFlags = new ArrayList<>(List.of("-Xmx1g"));
    final List<Path> nars = new ArrayList<>(List.of(Checkout.productNar(), Checkout.standInsNar()));
    final Map<String, String> properties = new HashMap<>();

    private Launch(Path folder) {
        this.folder = folder.toAbsolutePath();
    }

    /** The folder is NiFi's home. Whatever it holds is deleted, except for NARs that an earlier run unpacked. */
    public static Launch in(Path folder) {
        return new Launch(folder);
    }

    /** Gives up peak speed for a short start-up: right for tests, wrong for benchmarks. */
    public Launch quickStart() {
        return jvmFlags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m", "-XX:MetaspaceSize=256m");
    }

    /** A size as {@code -Xmx} takes it, such as {@code 512m}. */
    public Launch heap(String size) {
        return jvmFlags("-Xms" + size, "-Xmx" + size);
    }

    public Launch jvmFlags(String... flags) {
        jvmFlags.addAll(List.of(flags));
        return this;
    }

    public Launch nar(Path nar) {
        nars.add(nar);
        return this;
    }

    /** Leaves the product out, for a test that installs it through {@link Node#install}. */
    public Launch withoutProduct() {
        nars.remove(Checkout.productNar());
        return this;
    }

    /** Sets a line of nifi.properties. */
    public Launch property(String name, String value) {
        properties.put(name, value);
        return this;
    }
}
