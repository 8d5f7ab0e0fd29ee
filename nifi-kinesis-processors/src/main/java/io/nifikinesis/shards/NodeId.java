package io.nifikinesis.shards;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicInteger;

/** Names one run of one processor instance. Host names would not do: nodes and stateless tasks can share a host. */
public record NodeId(String process, int run) {

    private static final String THIS_PROCESS = HexFormat.of().toHexDigits(new SecureRandom().nextLong(), 10);
    private static final AtomicInteger RUNS = new AtomicInteger();

    public static NodeId next() {
        return new NodeId(THIS_PROCESS, RUNS.incrementAndGet());
    }

    public String name() {
        return process + "-" + run;
    }

    boolean sharesProcessWith(String name) {
        return name.startsWith(process + "-");
    }
}
