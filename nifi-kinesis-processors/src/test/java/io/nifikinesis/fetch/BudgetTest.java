package io.nifikinesis.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private static final int MIB = 1024 * 1024;

    private final Budget budget = new Budget(4 * MIB);
    private final ExecutorService readers = Executors.newVirtualThreadPerTaskExecutor();

    @AfterEach
    void stopReaders() {
        readers.shutdownNow();
    }

    @Test
    void aReplyLargerThanTheBudgetProceedsAndTheNextWaitsForIt() throws Exception {
        Budget.Claim large = budget.claim();
        large.spend(10 * MIB);
        large.settle(10 * MIB);

        Future<?> next = readers.submit(() -> {
            budget.claim().spend(1);
            return null;
        });
        await().until(budget::isContended);
        assertThat(next).isNotDone();

        large.release();
        next.get(5, TimeUnit.SECONDS);
    }

    @Test
    void manyHalfReadRepliesNeverDeadlockOrPassTheBudgetByMoreThanOne() throws Exception {
        AtomicLong inMemory = new AtomicLong();
        List<Callable<Long>> replies = IntStream.range(0, 300)
                .<Callable<Long>>mapToObj(seed -> () -> readReply(new Random(seed).nextInt(1, 100), inMemory))
                .toList();

        for (Future<Long> peak : readers.invokeAll(replies, 20, TimeUnit.SECONDS)) {
            assertThat(peak.get()).isLessThanOrEqualTo(4 * MIB + 100 * 100_000);
        }
    }

    private long readReply(int pieces, AtomicLong inMemory) throws InterruptedException {
        Budget.Claim claim = budget.claim();
        claim.expect(1000);
        long peak = 0;
        for (int i = 0; i < pieces; i++) {
            claim.spend(100_000);
            peak = Math.max(peak, inMemory.addAndGet(100_000));
        }
        claim.settle(pieces * 100_000L);
        inMemory.addAndGet(pieces * -100_000L);
        claim.release();
        return peak;
    }
}
