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

    /** The part of a round over which its rate is taken, as shares of its messages. */
    record Window(double from, double to) {
        /** Leaves out the last batch, for which a contender may wait in the hope of more. */
        static final Window USUAL = new Window(0, 0.9);
        /** Leaves out the first replies, which a quota lets through at once. */
        static final Window SUSTAINED = new Window(0.3, 0.9);

        /** Messages a second, between the batches that reach the window's two ends. */
        double rate(long startMillis, List<Tally.Batch> batches) {
            long total = Tally.sum(batches).messages();
            long done = 0;
            long firstDone = 0;
            long firstMillis = startMillis;
            long lastMillis = startMillis;
            for (Tally.Batch batch : batches) {
                if (done >= total * to) {
                    break;
                }
                boolean beforeWindow = done < total * from;
                done += batch.count().messages();
                lastMillis = Math.max(lastMillis, batch.epochMillis());
                if (beforeWindow && done < total * to) {
                    firstDone = done;
                    firstMillis = lastMillis;
                }
            }
            return (done - firstDone) * 1000.0 / Math.max(1, lastMillis - firstMillis);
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
