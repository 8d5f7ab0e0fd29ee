package io.nifikinesis.demo;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Exits with 0 if every message is accounted for, 1 if not, and 2 if it was asked for something it cannot do. */
public final class Demo {
    private static final Path TARGET = Checkout.root().resolve("sandbox/demo/target");

    private Demo() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (List.of(args).contains("--help")) {
            System.out.println(Options.USAGE);
            return;
        }
        try (FileChannel lock = FileChannel.open(TARGET.resolve("demo.lock"), CREATE, WRITE)) {
            Options options = Options.parse(args);
            Map<String, byte[]> messages = Messages.of(options.file());
            if (lock.tryLock() == null) {
                throw new DemoException("Another demo is running from this folder. End it with Ctrl-C first.");
            }
            System.exit(run(options, messages) ? 0 : 1);
        } catch (DemoException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    private static boolean run(Options options, Map<String, byte[]> messages) throws InterruptedException {
        System.out.println("Starting NiFi, with a local Kinesis and Snowflake. Nothing leaves this machine.");
        try (LocalAws aws = LocalAws.start();
                LocalSnowpipe snowpipe = LocalSnowpipe.start();
                Node nifi = Node.start(Launch.in(TARGET.resolve("nifi")).quickStart())) {
            Stage stage =
                    new Stage(nifi.api().root(), aws, snowpipe, nifi.home().resolve("demo"));
            Show show = new Show(stage, options, messages, System.out);
            boolean right = show.publish() && (!options.replay() || show.replay());
            if (!right) {
                System.out.println("NiFi's log is " + nifi.logFile());
            }
            if (options.keep()) {
                System.out.printf("%nThe flow is at %s%n", show.flow().ui());
                System.out.printf("Kinesis is at %s, with the stream 'events'. Ctrl-C ends both.%n", aws.endpoint());
                Thread.currentThread().join();
            }
            return right;
        }
    }
}
