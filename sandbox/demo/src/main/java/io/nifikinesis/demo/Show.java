package io.nifikinesis.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import io.nifikinesis.demo.Route.DeadLetter;
import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.testkit.LocalStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionTimeoutException;

/** Publishes the messages through a shipped flow, and accounts for each one by its partition key. */
public final class Show {
    private static final int SHARDS = 4;
    private static final Pattern UNPRINTABLE = Pattern.compile("[^ -~]");

    /** How many messages have reached each end of the flow. */
    private record Counts(int out, int dead, int parked) {
        int total() {
            return out + dead + parked;
        }
    }

    private final Stage stage;
    private final Map<String, byte[]> messages;
    private final PrintStream out;
    private final LocalStream source;
    private final Route route;
    private final Group flow;
    private final Output output;

    /** Creates the streams or the table, and imports the flow. */
    public Show(Stage stage, Options options, Map<String, byte[]> messages, PrintStream out) {
        this.stage = stage;
        this.messages = messages;
        this.out = out;
        source = stream("events", SHARDS);
        route = options.snowflake() ? new TableRoute(stage.snowpipe()) : new StreamRoute(stream("events-dlq", 1));
        out.printf("Importing %s.json, with Processing Strategy %s.%n", route.flow(), options.strategy());
        flow = stage.upload(
                route.flow(),
                route.parameters(),
                Map.of(
                        "Source Stream", source.name(),
                        "Processing Strategy", options.strategy(),
                        "Output Strategy", "USE_WRAPPER"));
        Capture capture = stage.group().addCapture(stage.folder().resolve("output"));
        stage.group().connect(flow.outputPort("Messages"), capture);
        output = new Output(capture);
    }

    public Group flow() {
        return flow;
    }

    /** Returns whether every message came out or was dead-lettered unchanged, and only once. */
    public boolean publish() {
        stage.group().start();
        out.printf("Publishing %,d messages to %d shards.%n", messages.size(), SHARDS);
        messages.forEach(source::put);
        Counts counts = follow(messages.size());

        List<DeadLetter> deadLetters = route.deadLetters(flow);
        deadLetters.stream()
                .sorted(Comparator.comparing((DeadLetter letter) -> letter.key().length())
                        .thenComparing(DeadLetter::key))
                .forEach(this::print);
        out.printf("%nWent in        %,9d%n", source.recordCount());
        out.printf("Came out       %,9d   as %,d records%n", counts.out, output.records());
        out.printf("Dead-lettered  %,9d%n", counts.dead);
        if (counts.parked > 0) {
            out.printf("Parked         %,9d   too large for the place for dead letters%n", counts.parked);
        }
        return verdict(
                counts.total() == source.recordCount()
                        && !output.hasRepeats()
                        && deadLetters.stream()
                                .allMatch(letter -> !output.keys().contains(letter.key())
                                        && Arrays.equals(letter.payload(), messages.get(letter.key()))),
                "The counts add up, and each dead letter has its original bytes and key.");
    }

    /** Returns whether each dead letter went back once, unchanged, and was dead-lettered once more. */
    public boolean replay() {
        int dead = route.delivered();
        if (dead == 0) {
            out.printf("%nThere are no dead letters to replay.%n");
            return true;
        }
        out.printf("%nReplaying %,d dead letters to the source stream, unrepaired.%n", dead);
        route.replay(stage, source.name());
        Counts counts = follow(messages.size() + dead);

        long returned = source.recordCount() - messages.size();
        out.printf("%nWent back      %,9d%n", returned);
        out.printf("Failed again   %,9d   and were left alone by this replay%n", counts.dead - dead);
        return verdict(
                returned == dead
                        && counts.dead == 2 * dead
                        && source.records().stream()
                                .allMatch(record -> Arrays.equals(record.data(), messages.get(record.partitionKey()))),
                "Each went back once, with its original bytes and key.");
    }

    private LocalStream stream(String name, int shards) {
        LocalStream stream = stage.aws().kinesis().createStream(name, shards);
        stream.setMaxRecordSizeKiB(Messages.MAX_MESSAGE_KIB);
        return stream;
    }

    /** Shows progress until that many messages have reached an end, or none has for a long time. */
    private Counts follow(int expected) {
        Counts counts = counts();
        try {
            while (counts.total() < expected) {
                counts = next(counts);
                out.printf("  %,d out, %,d dead-lettered%n", counts.out, counts.dead);
            }
        } catch (ConditionTimeoutException stalled) {
            out.println("Nothing more is arriving. NiFi says:");
            flow.bulletins().forEach(bulletin -> out.println("  " + bulletin.message()));
        }
        return counts;
    }

    private Counts next(Counts last) {
        return Patience.await("progress")
                .pollDelay(Duration.ofMillis(300))
                .until(this::counts, now -> !now.equals(last));
    }

    private Counts counts() {
        output.catchUp();
        return new Counts(
                output.keys().size(),
                route.delivered(),
                route.parkingLots().stream()
                        .mapToInt(name -> flow.connection(name).size())
                        .sum());
    }

    private void print(DeadLetter letter) {
        String start = Ascii.truncate(new String(letter.payload(), ISO_8859_1), 90, "...");
        String printable = UNPRINTABLE
                .matcher(start)
                .replaceAll(match -> Matcher.quoteReplacement(
                        "\\x%02X".formatted((int) match.group().charAt(0))));
        out.printf("%n%s: %s%n", letter.key(), printable);
        letter.details().forEach(line -> out.println("    " + line));
    }

    private boolean verdict(boolean right, String praise) {
        out.println(right ? praise : "WRONG: a message was lost, repeated or changed.");
        return right;
    }
}
