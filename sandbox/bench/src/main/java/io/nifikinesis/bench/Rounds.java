package io.nifikinesis.bench;

import com.google.common.util.concurrent.Futures;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.FutureTask;

/**
 * Measures throughput: warms a contender up, then times its rounds.
 *
 * @param size the messages in a round; if absent, as many as the contender does in the round length
 * @param weighsHeap whether one more round, untimed, samples the live heap
 */
record Rounds(Rig.Factory factory, OptionalInt size, Round.Window window, boolean weighsHeap)
        implements Trial.Measurement {

    private static final int SAMPLE_SIZE = 64;
    private static final long FIRST_BYTES = 8_000_000;
    private static final int FIRST_MESSAGES = 20_000;
    private static final long MOST_BYTES = 400_000_000;
    /** A contender is warm once compiling takes less than this share of a round's CPU time. */
    private static final double WARM_COMPILER_SHARE = 0.25;

    private static final int MOST_WARM_UPS = 8;

    static Rounds of(Rig.Factory factory) {
        return new Rounds(factory, OptionalInt.empty(), Round.Window.USUAL, false);
    }

    Rounds sized(int messages) {
        return new Rounds(factory, OptionalInt.of(messages), window, weighsHeap);
    }

    /** For a contender that a quota holds back. Compiling cannot slow it, so it gets no warm-up. */
    Rounds afterBurst(int messages) {
        return new Rounds(factory, size, Round.Window.after(messages), weighsHeap);
    }

    Rounds weighingHeap() {
        return new Rounds(factory, size, window, true);
    }

    @Override
    public Result take(Lab lab, Trial trial) throws IOException, InterruptedException {
        Options options = lab.options();
        try (Rig rig = factory.build(lab, trial)) {
            int messages = window.burst() > 0 ? size.orElseThrow() : warmUp(lab, rig);
            if (options.profile()) {
                rig.jvm().startProfile();
            }
            List<Round> rounds = new ArrayList<>();
            while (rounds.size() < options.rounds()) {
                rounds.add(run(lab, rig, messages));
            }
            if (options.profile()) {
                rig.jvm().saveProfile(lab.file(trial, "jfr"));
            }
            return new Result.Throughput(
                    rounds, weighsHeap ? OptionalLong.of(largestLiveHeap(rig, messages)) : OptionalLong.empty());
        }
    }

    /** Returns the size of a timed round. */
    private int warmUp(Lab lab, Rig rig) throws IOException, InterruptedException {
        Count sample = run(lab, rig, SAMPLE_SIZE).sent();
        int messages = fitting(FIRST_BYTES, sample, FIRST_MESSAGES);
        for (int i = 1; i <= MOST_WARM_UPS; i++) {
            Round round = run(lab, rig, messages);
            long wanted = size.orElse((int)
                    (round.messagesPerSecond() * lab.options().roundLength().toMillis() / 1000));
            boolean fullSize = fitting(MOST_BYTES, sample, wanted) < messages * 2;
            messages = fitting(MOST_BYTES, sample, wanted);
            if (i > 1
                    && fullSize
                    && round.compilerCpu().toMillis() < round.cpu().toMillis() * WARM_COMPILER_SHARE) {
                break;
            }
        }
        return messages;
    }

    /** That many messages like the sample's, or fewer if they would exceed the bytes. */
    private static int fitting(long bytes, Count sample, long messages) {
        return Math.clamp(messages, 1, Math.toIntExact(bytes * sample.messages() / sample.bytes()));
    }

    private Round run(Lab lab, Rig rig, int messages) throws IOException, InterruptedException {
        Jvm services = new Jvm(ProcessHandle.current());
        Count sent = rig.stage(messages);
        rig.jvm().awaitQuiet();
        lab.warmPageCache(sent.bytes());
        Duration cpuBefore = rig.jvm().cpuTime();
        Duration serviceCpuBefore = services.cpuTime();
        Duration compilerBefore = rig.jvm().compilerTime();
        long start = System.currentTimeMillis();
        rig.release();
        List<Tally.Batch> batches = rig.tally().await(sent);
        Duration serviceCpu = services.cpuTime().minus(serviceCpuBefore);
        rig.jvm().awaitQuiet();
        Duration cpu = rig.jvm().cpuTime().minus(cpuBefore);
        rig.tally().requireNoMore();
        rig.checkStored(sent);
        return new Round(
                sent,
                window.rate(start, batches),
                cpu,
                serviceCpu,
                rig.jvm().compilerTime().minus(compilerBefore));
    }

    private static long largestLiveHeap(Rig rig, int messages) throws IOException, InterruptedException {
        Count sent = rig.stage(messages);
        FutureTask<?> done = new FutureTask<>(() -> rig.tally().await(sent));
        rig.release();
        Thread.startVirtualThread(done);
        long largest = 0;
        do {
            largest = Math.max(largest, rig.jvm().liveHeapBytes());
        } while (!done.isDone());
        Futures.getUnchecked(done);
        rig.checkStored(sent);
        return largest;
    }
}
