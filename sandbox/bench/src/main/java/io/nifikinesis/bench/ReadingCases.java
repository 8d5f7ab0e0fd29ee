package io.nifikinesis.bench;

import static io.nifikinesis.bench.Trial.STOCK;

import com.google.common.collect.ImmutableMap;
import io.nifikinesis.bench.Trial.Case;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What is timed of ConsumeKinesis and its peers. */
final class ReadingCases {
    static final int CATCH_UP_SHARDS = 4;

    private static final int STOCK_RECORDS_PER_CALL = 100;
    private static final int MOST_RECORDS_PER_CALL = 10_000;
    private static final Source EARTHQUAKES = Source.of(Shape.EARTHQUAKES);
    /** Stock NiFi fans out by default, and would hold each round's last batch for five seconds. */
    private static final Map<String, String> POLLING =
            Map.of("Consumer Type", "SHARED_THROUGHPUT", "Max Batch Duration", "200 ms");

    private static final Map<String, String> FULL_CALLS =
            with(POLLING, "Max Records Per Request", Integer.toString(MOST_RECORDS_PER_CALL));
    private static final Map<String, String> RECORD = with(FULL_CALLS, "Processing Strategy", "RECORD");
    private static final Map<String, String> JSON = with(FULL_CALLS, "Processing Strategy", "JSON");
    private static final Map<String, String> LINES = with(FULL_CALLS, "Processing Strategy", "LINE_DELIMITED");

    private final List<Trial> trials = new ArrayList<>();

    private ReadingCases() {}

    static List<Trial> all() {
        ReadingCases cases = new ReadingCases();
        cases.parsing(new Case("events", "Earthquake events"), EARTHQUAKES);
        cases.parsing(new Case("bad-1", "Earthquake events, 1% cut off"), EARTHQUAKES.badPercent(1));
        cases.parsing(new Case("bad-50", "Earthquake events, 50% cut off"), EARTHQUAKES.badPercent(50));
        cases.parsing(new Case("small", "100-byte events"), Source.of(Shape.SMALL));
        cases.parsing(new Case("documents", "100 KB documents"), Source.of(Shape.DOCUMENTS));
        cases.parsing(new Case("wide", "Objects of 200 fields"), Source.of(Shape.WIDE));
        cases.parsing(new Case("deep", "Objects nested 20 deep"), Source.of(Shape.DEEP));
        cases.lines();
        cases.defaults();
        cases.scale();
        cases.features();
        cases.delay();
        return cases.trials;
    }

    private void parsing(Case in, Source source) {
        add(in, STOCK, consumer(source, RECORD));
        add(in, "record", consumer(source, RECORD));
        add(in, "json", consumer(source, JSON));
    }

    private void lines() {
        Case in = new Case("lines", "`LINE_DELIMITED`");
        add(in, STOCK, consumer(EARTHQUAKES, LINES));
        add(in, "ours", consumer(EARTHQUAKES, LINES));
        add(in, "kcl", Rounds.of((lab, trial) -> {
            lab.needDynamoDb();
            return ReadingRig.program(lab, trial, EARTHQUAKES, KclCounter.class);
        }));
        add(in, "sdk", Rounds.of((lab, trial) -> ReadingRig.program(lab, trial, EARTHQUAKES, SdkLoop.class)));
    }

    private void defaults() {
        Case flowFiles = new Case("flow-file", "`FLOW_FILE`, defaults, 20 ms");
        add(flowFiles, STOCK, consumer(EARTHQUAKES.distant(), POLLING));
        add(flowFiles, "ours", consumer(EARTHQUAKES.distant(), Map.of()));

        Case catchUp = new Case("catch-up", "`LINE_DELIMITED`, defaults, 20 ms, read quotas, 4 shards");
        Source metered = EARTHQUAKES.shards(CATCH_UP_SHARDS).distant().withQuotas();
        Map<String, String> lines = Map.of("Processing Strategy", "LINE_DELIMITED");
        add(
                catchUp,
                STOCK,
                consumer(metered, with(POLLING, "Processing Strategy", "LINE_DELIMITED"))
                        .sized(6_000)
                        .afterBurst(CATCH_UP_SHARDS * STOCK_RECORDS_PER_CALL));
        add(
                catchUp,
                "ours",
                consumer(metered, lines).sized(120_000).afterBurst(CATCH_UP_SHARDS * MOST_RECORDS_PER_CALL));
    }

    private void scale() {
        Case in = new Case("scale", "`JSON`, defaults, by shards and backlog");
        Map<String, String> json = Map.of("Processing Strategy", "JSON");
        add(in, "1-shard", consumer(EARTHQUAKES.shards(1), json).sized(50_000));
        add(in, "16-shards-50k", consumer(EARTHQUAKES, json).sized(50_000).weighingHeap());
        add(in, "16-shards-500k", consumer(EARTHQUAKES, json).sized(500_000).weighingHeap());
        add(
                in,
                "256-shards-500k",
                consumer(EARTHQUAKES.shards(256), json).sized(500_000).weighingHeap());
    }

    private void features() {
        Case wrapper = new Case("wrapper", "`USE_WRAPPER`");
        add(wrapper, STOCK, consumer(EARTHQUAKES, with(RECORD, "Output Strategy", "USE_WRAPPER")));
        add(wrapper, "record", consumer(EARTHQUAKES, with(RECORD, "Output Strategy", "USE_WRAPPER")));
        add(wrapper, "json", consumer(EARTHQUAKES, with(JSON, "Output Strategy", "USE_WRAPPER")));

        Case fanOut = new Case("fan-out", "`LINE_DELIMITED`, enhanced fan-out");
        Map<String, String> pushed = with(LINES, "Consumer Type", "ENHANCED_FAN_OUT");
        add(fanOut, STOCK, consumer(EARTHQUAKES, pushed));
        add(fanOut, "ours", consumer(EARTHQUAKES, pushed));

        Case packed = new Case("packed", "`JSON`, from KPL aggregates and from gzip");
        add(packed, "kpl", consumer(EARTHQUAKES.encoded(Payload::aggregated), JSON));
        add(packed, "gzip", consumer(EARTHQUAKES.encoded(Payload::gzipped), with(JSON, "Payload Decoding", "GZIP")));
    }

    private void delay() {
        Case in = new Case("delay", "Light load, defaults, 20 ms");
        add(in, STOCK, new Trickle(Map.of("Consumer Type", "SHARED_THROUGHPUT")));
        add(in, "polling", new Trickle(Map.of()));
        add(in, "fan-out", new Trickle(Map.of("Consumer Type", "ENHANCED_FAN_OUT")));
    }

    private void add(Case in, String contender, Trial.Measurement measurement) {
        trials.add(new Trial(in, contender, measurement));
    }

    private static Rounds consumer(Source source, Map<String, String> settings) {
        return Rounds.of((lab, trial) -> ReadingRig.consumer(lab, trial, source, settings));
    }

    private static Map<String, String> with(Map<String, String> settings, String name, String value) {
        return ImmutableMap.<String, String>builder()
                .putAll(settings)
                .put(name, value)
                .buildKeepingLast();
    }
}
