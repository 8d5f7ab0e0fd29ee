package io.nifikinesis.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class PollPaceTest {
    private static final int MIB = 1024 * 1024;

    private final PollPace pace = new PollPace(0);

    @Test
    void aShardThatIsBehindIsPolledFiveTimesASecondUntilThrottledAndThenByReplySize() {
        pace.replied(0, 0, 10 * MIB, true, true);
        assertThat(pace.untilNextCall(0)).hasMillis(200);

        pace.throttled(0);
        assertThat(pace.untilNextCall(0)).hasSeconds(5);
    }

    @Test
    void aSlowReplyIsPaidOffFromItsArrival() {
        long arrival = Duration.ofSeconds(1).toNanos();
        pace.throttled(0);
        pace.replied(0, arrival, 10 * MIB, true, true);

        assertThat(pace.untilNextCall(arrival)).hasSeconds(5);
    }

    @Test
    void aTrickleLeavesRoomForASecondReaderAndAnIdleShardCostsOneCallASecond() {
        pace.replied(0, 0, 100, true, false);
        assertThat(pace.untilNextCall(0)).isBetween(Duration.ofMillis(400), Duration.ofMillis(500));

        long later = Duration.ofMinutes(1).toNanos();
        pace.replied(later, later, 0, false, false);
        assertThat(pace.untilNextCall(later)).hasSeconds(1);
    }
}
