package io.nifikinesis.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Measures delay under a light load: about 20 messages a second, at random times, into one shard. */
record Trickle(Map<String, String> settings) implements Trial.Measurement {
    private static final int MESSAGES = 100;
    private static final int LONGEST_GAP_MILLIS = 100;

    @Override
    public Result take(Lab lab, Trial trial) throws IOException, InterruptedException {
        Source source = Source.of(Shape.EARTHQUAKES).shards(1).distant().withQuotas();
        try (ReadingRig rig = ReadingRig.consumer(lab, trial, source, settings)) {
            // The reader is up once it asks for records.
            rig.backlog().hold();
            rig.release();
            Random random = new Random(1);
            List<Long> arrivals = new ArrayList<>();
            Count sent = Count.NONE;
            while (arrivals.size() < MESSAGES) {
                Thread.sleep(random.nextInt(LONGEST_GAP_MILLIS));
                arrivals.add(System.currentTimeMillis());
                sent = sent.plus(rig.backlog().add(1));
            }
            return new Result.Delay(delays(arrivals, rig.tally().await(sent)));
        }
    }

    /** One shard's messages come out in the order in which they arrived. */
    static Spread delays(List<Long> arrivals, List<Tally.Batch> batches) {
        Iterator<Long> arrival = arrivals.iterator();
        List<Long> delays = new ArrayList<>();
        for (Tally.Batch batch : batches) {
            for (long i = 0; i < batch.count().messages(); i++) {
                delays.add(batch.epochMillis() - arrival.next());
            }
        }
        return Spread.of(delays, Long::doubleValue);
    }
}
