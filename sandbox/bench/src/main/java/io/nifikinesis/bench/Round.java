package io.nifikinesis.bench;

import java.time.Duration;
import java.util.List;

/**
 * One timed pass over a staged amount of work.
 *
 * @param cpu the contender's whole process but for its compiler threads, from quiet to quiet
 * @param serviceCpu the process that holds the local services
 */
record Round(Count sent, double messagesPerSecond, Duration cpu, Duration serviceCpu, Duration compilerCpu) {

    /**
     * The part of a round over which its rate is taken.
     *
     * @param burst the first messages, which took no time because a quota charges for a reply only after it
     * @param to the share of the messages at which the clock stops
     */
    record Window(int burst, double to) {
        /** Leaves out the last batch, for which a contender may wait in the hope of more. */
        static final Window USUAL = new Window(0, 0.9);

        static Window after(int burst) {
            return new Window(burst, 1);
        }

        /** Messages a second, up to the batch that reaches the window's end. */
        double rate(long startMillis, List<Tally.Batch> batches) {
            long total = Tally.sum(batches).messages();
            long done = 0;
            long lastMillis = startMillis;
            for (Tally.Batch batch : batches) {
                if (done >= total * to) {
                    break;
                }
                done += batch.count().messages();
                lastMillis = Math.max(lastMillis, batch.epochMillis());
            }
            return (done - burst) * 1000.0 / Math.max(1, lastMillis - startMillis);
        }
    }

    double megabytesPerSecond() {
        return messagesPerSecond * sent.bytes() / sent.messages() / 1e6;
    }

    double cpuMicros() {
        return cpu.toNanos() / 1e3 / sent.messages();
    }

    double messagesPerCpuSecond() {
        return 1e6 / cpuMicros();
    }

    double serviceCpuMicros() {
        return serviceCpu.toNanos() / 1e3 / sent.messages();
    }
}
