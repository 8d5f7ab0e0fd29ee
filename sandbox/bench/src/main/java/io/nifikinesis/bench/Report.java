package io.nifikinesis.bench;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;

/** The results as Markdown tables. */
final class Report {
    static final String HEADING = """
            | Case | Work | Contender | Records/s | MB/s | CPU µs a record | Services' µs | Notes |
            |---|---|---|--:|--:|--:|--:|---|""";

    private final SequencedMap<Trial, Result> results = new LinkedHashMap<>();
    private final StringBuilder rows = new StringBuilder();

    @SuppressWarnings("AnnotateFormatMethod") // Some formats are fields.
    static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }

    /** Returns the trial's row. */
    String add(Trial trial, Result result) {
        boolean newCase =
                results.isEmpty() || !results.lastEntry().getKey().in().equals(trial.in());
        results.put(trial, result);
        String row = (newCase ? "| `" + trial.in().name() + "` | " + trial.in().description() : "| |") + " | "
                + trial.contender() + " | " + cells(result) + " |";
        rows.append(row).append('\n');
        return row;
    }

    SequencedMap<Trial, Result> results() {
        return results;
    }

    String table() {
        return HEADING + "\n" + rows;
    }

    /** The targets whose trials ran. */
    String targets() {
        Map<String, Result> byId = new LinkedHashMap<>();
        results.forEach((trial, result) -> byId.put(trial.id(), result));
        StringBuilder table = new StringBuilder("| Work | Target | Measured | Met |\n|---|---|--:|---|\n");
        for (Target target : Target.ALL) {
            target.measure()
                    .apply(byId)
                    .ifPresent(figure -> table.append(format(
                            "| %s | %s | %s | %s |\n",
                            target.work(),
                            target.showGoal(),
                            target.kind().show(figure),
                            target.isMetBy(figure) ? "yes" : "**no**")));
        }
        return table.toString();
    }

    private static String cells(Result result) {
        return switch (result) {
            case Result.Throughput timed -> {
                Spread rate = timed.of(Round::messagesPerSecond);
                Spread cpu = timed.of(Round::cpuMicros);
                yield format(
                        "%,.0f ±%d%% | %.0f | %,.2f ±%d%% | %.2f | %s",
                        rate.median(),
                        rate.plusOrMinusPercent(),
                        timed.of(Round::megabytesPerSecond).median(),
                        cpu.median(),
                        cpu.plusOrMinusPercent(),
                        timed.of(Round::serviceCpuMicros).median(),
                        timed.liveHeapBytes().isPresent()
                                ? format(
                                        "live heap %.0f MB",
                                        timed.liveHeapBytes().getAsLong() / 1e6)
                                : "");
            }
            case Result.Delay(Spread millis) ->
                format("| | | | median %,.0f ms, longest %,.0f ms", millis.median(), millis.most());
            case Result.Failed(String reason) -> "| | | | FAILED: " + reason;
        };
    }
}
