package io.nifikinesis.bench;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * A figure that the project aims for.
 *
 * @param measure finds the figure among the results by trial id, if its trials ran
 */
record Target(String work, Kind kind, double goal, Function<Map<String, Result>, Optional<Double>> measure) {

    enum Kind {
        TIMES("%.1fx", true),
        PERCENT("%.0f%%", true),
        AT_MOST_TIMES("%.2fx", false),
        AT_MOST_MILLIS("%.0f ms", false);

        private final String format;
        private final boolean moreIsBetter;

        Kind(String format, boolean moreIsBetter) {
            this.format = format;
            this.moreIsBetter = moreIsBetter;
        }

        String show(double figure) {
            return Report.format(format, this == PERCENT ? figure * 100 : figure);
        }
    }

    private static final ToDoubleFunction<Round> PER_CPU = Round::messagesPerCpuSecond;
    private static final ToDoubleFunction<Round> PER_SECOND = Round::messagesPerSecond;
    private static final double SHARD_QUOTA_MEGABYTES = 2 * 1.048576;

    static final List<Target> ALL = List.of(
            times("`RECORD` against stock, per CPU second", 2, "events/record", "events/stock", PER_CPU),
            times("The same with 1% bad messages", 4, "bad-1/record", "bad-1/stock", PER_CPU),
            times("`JSON` against stock's `RECORD`, per CPU second", 8, "events/json", "events/stock", PER_CPU),
            new Target(
                    "`JSON` with 1% bad messages against its clean speed, per CPU second",
                    Kind.PERCENT, 0.8, ratio("bad-1/json", "events/json", PER_CPU)),
            times("`LINE_DELIMITED` against stock, per CPU second", 2, "lines/ours", "lines/stock", PER_CPU),
            times("`LINE_DELIMITED` against the KCL, per CPU second", 1, "lines/ours", "lines/kcl", PER_CPU),
            times("Catching up under read quotas against stock", 5, "catch-up/ours", "catch-up/stock", PER_SECOND),
            new Target(
                    "Catching up, share of the quota",
                    Kind.PERCENT,
                    0.9,
                    results -> median(results, "catch-up/ours", Round::megabytesPerSecond)
                            .map(speed -> speed / ReadingCases.CATCH_UP_SHARDS / SHARD_QUOTA_MEGABYTES)),
            times("`FLOW_FILE` against stock", 2, "flow-file/ours", "flow-file/stock", PER_SECOND),
            times("PutKinesisStream against stock", 3, "put-stream/ours", "put-stream/stock", PER_SECOND),
            new Target(
                    "PutKinesisStream against a processor that calls nothing",
                    Kind.PERCENT,
                    0.85,
                    ratio("put-stream/ours", "put-stream/no-calls", PER_SECOND)),
            times("PutKinesisFirehose against stock", 3, "put-firehose/ours", "put-firehose/stock", PER_SECOND),
            new Target(
                    "PutKinesisFirehose against a processor that calls nothing",
                    Kind.PERCENT,
                    0.85,
                    ratio("put-firehose/ours", "put-stream/no-calls", PER_SECOND)),
            times(
                    "PutKinesisRecord `LINES` against stock PutKinesisStream",
                    10,
                    "put-record/lines",
                    "put-stream/stock",
                    PER_SECOND),
            delay("Median delay with fan-out", 50, "delay/fan-out"),
            delay("Median delay with polling", 300, "delay/polling"),
            growth("CPU per record, 16 shards against 1", "scale/16-shards-50k", "scale/1-shard"),
            growth("CPU per record, 256 shards against 16", "scale/256-shards-500k", "scale/16-shards-500k"),
            growth("CPU per record, ten times the backlog", "scale/16-shards-500k", "scale/16-shards-50k"),
            growth("CPU per record, ten times the FlowFile size", "put-record/lines-100k", "put-record/lines"));

    boolean isMetBy(double figure) {
        return kind.moreIsBetter ? figure >= goal : figure <= goal;
    }

    String showGoal() {
        return (kind.moreIsBetter ? "at least " : "at most ") + kind.show(goal);
    }

    private static Target times(String work, double goal, String ours, String peer, ToDoubleFunction<Round> speed) {
        return new Target(work, Kind.TIMES, goal, ratio(ours, peer, speed));
    }

    private static Target growth(String work, String larger, String smaller) {
        return new Target(work, Kind.AT_MOST_TIMES, 1.2, ratio(larger, smaller, Round::cpuMicros));
    }

    private static Target delay(String work, double goal, String id) {
        return new Target(
                work,
                Kind.AT_MOST_MILLIS,
                goal,
                results -> results.get(id) instanceof Result.Delay delay
                        ? Optional.of(delay.millis().median())
                        : Optional.empty());
    }

    private static Function<Map<String, Result>, Optional<Double>> ratio(
            String id, String baseId, ToDoubleFunction<Round> measure) {
        return results -> median(results, id, measure)
                .flatMap(figure -> median(results, baseId, measure).map(base -> figure / base));
    }

    private static Optional<Double> median(Map<String, Result> results, String id, ToDoubleFunction<Round> measure) {
        return results.get(id) instanceof Result.Throughput throughput
                ? Optional.of(throughput.of(measure).median())
                : Optional.empty();
    }
}
