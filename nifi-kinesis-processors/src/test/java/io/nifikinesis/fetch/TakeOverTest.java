package io.nifikinesis.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifikinesis.shards.LeaseProtocol;
import io.nifikinesis.shards.UnusableStateException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TakeOverTest {
    private final SimulatedStream stream = new SimulatedStream(4);
    private final MemoryStore store = new MemoryStore();
    private Duration now = Duration.ZERO;
    private final SimulatedNode first = new SimulatedNode("first", stream, store, () -> now.toNanos());
    private final SimulatedNode second = new SimulatedNode("second", stream, store, () -> now.toNanos());

    @Test
    void aDeadNodesShardsAreReadAgainWithin45Seconds() {
        first.round();

        while (second.backlog.held().size() < 4) {
            now = now.plus(LeaseProtocol.ROUND);
            second.round();
        }

        assertThat(now).isBetween(Duration.ofSeconds(30), Duration.ofSeconds(45));
    }

    @Test
    void aStandaloneNiFiDoesNotWaitForItsOwnCrashedRun() {
        store.onOneMachine = true;
        first.round();

        second.round();

        assertThat(second.backlog.held()).hasSize(4);
    }

    @Test
    void aNodeThatIsServedAnotherStateReadsNothingUntilItsOwnIsBack() throws InterruptedException {
        stream.put(0);
        first.round();
        first.fetch(10);
        Map<String, String> real = store.values();

        store.set(Map.of());
        assertThatThrownBy(first::round)
                .isInstanceOf(UnusableStateException.class)
                .hasMessageContaining("cut off");
        assertThat(store.values()).isEmpty();
        assertThat(first.take()).isNull();

        store.set(real);
        first.round();
        assertThat(first.take().records()).isEqualTo(stream.written);
    }
}
