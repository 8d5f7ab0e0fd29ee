package io.nifikinesis.soak;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Cluster;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.StandIns;
import io.nifikinesis.soak.Evidence.Episode;
import io.nifikinesis.soak.Findings.Breach;
import io.nifikinesis.testkit.LocalAws;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Exits with 0 if every promise held, 1 if not, and 2 for a wrong command line. */
public final class Soak {

    private static final Path HOME = Checkout.root().resolve("sandbox/soak/target/cluster");

    /** Longer than a dead node's leases last. */
    private static final Duration STANDSTILL = Duration.ofSeconds(45);

    private Soak() {}

    public static void main(String[] args) {
        if (List.of(args).contains("--help")) {
            System.out.println(Options.USAGE);
            return;
        }
        Options options;
        try {
            options = Options.parse(args);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + Options.USAGE);
            System.exit(2);
            return;
        }
        System.exit(run(options, System.out).passed() ? 0 : 1);
    }

    static Report run(Options options, PrintStream out) {
        out.printf("Starting two NiFi nodes and ZooKeeper, with their logs under %s. Seed %d.%n", HOME, options.seed());
        try (LocalAws aws = LocalAws.start();
                Cluster cluster = Cluster.start(Launch.in(HOME).quickStart().heap("512m"))) {
            Stage stage = new Stage(
                    cluster,
                    aws,
                    HOME.resolve("captured"),
                    options.consumerTypes().getFirst());
            stage.group.start();
            try (Producer producer = new Producer(stage.feeds, options.seed())) {
                Patience.await("the first dead letter").until(() -> stage.deadLetters.recordCount() > 0);
                List<Vitals> vitals = new ArrayList<>(List.of(Vitals.of(cluster.node(0))));
                List<Episode> episodes =
                        new Schedule(stage, options, out).play(() -> vitals.add(Vitals.of(cluster.node(0))));
                out.println("Waiting for the last messages.");
                Report report = drain(stage, producer.finish(), episodes, vitals);
                report.print(out);
                return report;
            }
        }
    }

    /** Checks again and again, until nothing is missing or nothing moves. */
    private static Report drain(Stage stage, List<Message> sent, List<Episode> episodes, List<Vitals> vitals) {
        Stopwatch still = Stopwatch.createStarted();
        int arrived = 0;
        while (true) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
            boolean idle = stage.group.queued() == 0;
            Evidence evidence = Witness.collect(stage, sent, episodes);
            Findings findings = Checker.check(evidence);
            int now = evidence.delivered().size() + evidence.deadLetters().size();
            if (now > arrived) {
                arrived = now;
                still.reset().start();
            }
            if ((idle && !findings.breaches().containsKey(Breach.LOST))
                    || still.elapsed().compareTo(STANDSTILL) > 0) {
                return new Report(evidence, findings, vitals, searchLogs(stage.cluster));
            }
        }
    }

    private static List<String> searchLogs(Cluster cluster) {
        return cluster.nodes().stream()
                .flatMap(node -> Stream.of(StandIns.SECRET_KEY, Message.MARK)
                        .filter(node.log()::contains)
                        .map(text -> text + " in " + node.logFile()))
                .toList();
    }
}
