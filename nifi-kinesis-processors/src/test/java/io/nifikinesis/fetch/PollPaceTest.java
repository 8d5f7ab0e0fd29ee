package io.nifikinesis.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.StreamRecord;
import java.time.Duration;
import java.util.List;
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
    void aReplyIsChargedForItsKeysToo() {
        Bytes data = Bytes.utf8("12345");
        List<StreamRecord> records = List.of(new StreamRecord(data, "é", "1", 0), new StreamRecord(data, null, "2", 0));

        assertThat(new Page(records, "next", null, 0, false).chargedBytes()).isEqualTo(12);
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
