package io.nifikinesis.bench;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;

/** What a trial found. */
sealed interface Result {
    record Throughput(List<Round> rounds, OptionalLong liveHeapBytes) implements Result {
        Spread of(ToDoubleFunction<Round> measure) {
            return Spread.of(rounds, measure);
        }
    }

    /** From a message's arrival in the stream until the next processor has it. */
    record Delay(Spread millis) implements Result {}

    /** A count was wrong, or the contender did not run. */
    record Failed(String reason) implements Result {}
}
