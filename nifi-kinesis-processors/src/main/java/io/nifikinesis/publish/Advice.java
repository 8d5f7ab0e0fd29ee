package io.nifikinesis.publish;

import io.nifikinesis.aws.StreamRef;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Warnings about settings that cost throughput. Each is repeated no sooner than its bulletin expires. */
final class Advice {

    private static final long QUIET = TimeUnit.MINUTES.toNanos(5);

    private static final String FEW_KEYS = """
            Order is what limits the rate to stream %s: there are few partition keys, and each key's next message \
            waits until the one before is stored. Use more keys, or set 'Ordering' to NONE, or send with \
            PutKinesisRecord and 'Aggregation' KPL, which keeps order and sends many messages at a time.""";
    private static final String AUTO_STREAM = """
            Messages to stream %s are sent without aggregation: its record distribution strategy is AUTO, under which \
            the KCL drops aggregates. Set 'Aggregation' to NONE.""";
    private static final String UNDESCRIBED = """
            Messages to stream %s are sent without aggregation: it is not known whether its record distribution \
            strategy is AUTO, under which the KCL drops aggregates. Check that kinesis:DescribeStreamSummary is \
            granted.""";

    private final StreamRef stream;
    private final Consumer<String> warnings;
    private final Map<String, Long> quietUntil = new HashMap<>();

    Advice(StreamRef stream, Consumer<String> warnings) {
        this.stream = stream;
        this.warnings = warnings;
    }

    void fewKeys(long now) {
        give(FEW_KEYS, now);
    }

    void notAggregated(StreamFacts facts, long now) {
        give(facts.undescribed() == null ? AUTO_STREAM : UNDESCRIBED, now);
    }

    private void give(String text, long now) {
        if (now >= quietUntil.getOrDefault(text, 0L)) {
            quietUntil.put(text, now + QUIET);
            warnings.accept(text.replace("%s", stream.toString()));
        }
    }
}
