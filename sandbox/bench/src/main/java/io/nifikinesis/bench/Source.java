package io.nifikinesis.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** A stream to be read: what it holds, and how the service behaves. */
record Source(
        Shape shape, Function<List<String>, List<Payload>> encoding, int shards, Duration roundTrip, boolean quotas) {

    /** Good messages in 16 shards, with no round trip and no quotas. */
    static Source of(Shape shape) {
        return new Source(shape, Payload::plain, 16, Duration.ZERO, false);
    }

    Source encoded(Function<List<String>, List<Payload>> encoding) {
        return new Source(shape, encoding, shards, roundTrip, quotas);
    }

    Source badPercent(int percent) {
        return encoded(messages -> Payload.cutOff(messages, percent));
    }

    Source shards(int count) {
        return new Source(shape, encoding, count, roundTrip, quotas);
    }

    Source distant() {
        return new Source(shape, encoding, shards, Lab.ROUND_TRIP, quotas);
    }

    Source withQuotas() {
        return new Source(shape, encoding, shards, roundTrip, true);
    }

    Backlog open(Lab lab, Trial trial) throws IOException {
        lab.aws().setLatency(roundTrip);
        lab.aws().setQuotas(quotas);
        return new Backlog(lab.aws(), trial.slug(), shards, encoding.apply(lab.messages(shape)));
    }
}
