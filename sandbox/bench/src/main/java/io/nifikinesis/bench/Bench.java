package io.nifikinesis.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import com.google.common.base.Throwables;
import io.nifikinesis.realnifi.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** {@code ./run bench}. It ends with status 1 if a count was wrong; a missed target is only reported. */
public final class Bench {
    static final List<Trial> TRIALS = Stream.of(ReadingCases.all(), WritingCases.all(), DeadLetterCases.all())
            .flatMap(List::stream)
            .toList();

    private Bench() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (Arrays.asList(arguments).contains("--help")) {
            System.out.println(usage());
            return;
        }
        Options options;
        List<Trial> trials;
        try {
            options = Options.parse(arguments);
            trials = options.select(TRIALS);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + usage());
            System.exit(2);
            return;
        }
        Report report = run(options, trials, Checkout.root().resolve("sandbox/bench/target/bench"));
        System.exit(report.results().values().stream().anyMatch(Result.Failed.class::isInstance) ? 1 : 0);
    }

    private static String usage() {
        StringBuilder usage = new StringBuilder(Options.USAGE + "\nCases, and their contenders:");
        TRIALS.stream()
                .collect(groupingBy(Trial::in, LinkedHashMap::new, mapping(Trial::contender, joining(", "))))
                .forEach((in, contenders) -> usage.append(Report.format("\n  %-17s %s", in.name(), contenders)));
        return usage.toString();
    }

    private static Report run(Options options, List<Trial> trials, Path folder)
            throws IOException, InterruptedException {
        Report report = new Report();
        System.out.println("Starting NiFi.");
        try (Lab lab = new Lab(options, folder)) {
            System.out.println(Report.HEADING);
            for (Trial trial : trials) {
                System.out.println(report.add(trial, take(lab, trial)));
                Files.writeString(folder.resolve("results.md"), report.targets() + "\n" + report.table());
                Files.writeString(folder.resolve("chart.svg"), Chart.draw(report.results()));
            }
        }
        System.out.println("\n" + report.targets() + "\nThe tables, the chart and any profiles are in " + folder);
        return report;
    }

    private static Result take(Lab lab, Trial trial) throws IOException, InterruptedException {
        try {
            return trial.measurement().take(lab, trial);
        } catch (RuntimeException e) {
            Files.writeString(lab.file(trial, "failure"), Throwables.getStackTraceAsString(e));
            return new Result.Failed(e.toString().lines().findFirst().orElseThrow());
        }
    }
}
