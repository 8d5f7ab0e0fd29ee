package io.nifikinesis.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PacingTest {

    @Test
    void aBacklogKeepsEachShardAtItsQuotaWithFewRejections() {
        Simulation stream = new Simulation(4);
        stream.backlog(150_000);

        stream.run(30);

        assertThat(stream.stored.values()).hasSize(4).allMatch(count -> count >= 0.95 * 30_000);
        assertThat(stream.rejectedShare()).isLessThan(0.02);
    }

    @Test
    void aHotShardIsPacedWhileTheOthersKeepTheirRate() {
        Simulation stream = new Simulation(4);
        String hotShard = stream.shardOf("hot");
        List<String> light = IntStream.range(0, 100)
                .mapToObj(i -> "light" + i)
                .filter(key -> !stream.shardOf(key).equals(hotShard))
                .limit(20)
                .toList();

        for (int tenth = 1; tenth <= 600; tenth++) {
            IntStream.range(0, 200).forEach(i -> stream.submit("hot"));
            light.forEach(stream::submit);
            stream.run(0.1);
            int lightStored =
                    stream.stored.values().stream().mapToInt(count -> count).sum() - stream.stored.get(hotShard);
            assertThat(lightStored).isEqualTo(20 * tenth);
        }
        assertThat(stream.isCrowded("hot")).isTrue();
        assertThat(light).noneMatch(stream::isCrowded);
        stream.run(65);

        assertThat(stream.stored).containsEntry(hotShard, 120_000);
        assertThat(stream.isIdle()).isTrue();
        assertThat(stream.unsent).isZero();
        assertThat(stream.rejectedShare()).isLessThan(0.02);
    }

    @Test
    void aBacklogMovesToTheNewShardsAfterAReshard() {
        Simulation stream = new Simulation(2);
        stream.backlog(150_000);
        stream.run(5);

        stream.reshard(4);
        stream.run(5);
        stream.resetCounts();
        stream.run(10);

        assertThat(stream.stored.values()).hasSize(4).allMatch(count -> count >= 0.9 * 10_000);
        assertThat(stream.rejectedShare()).isLessThan(0.05);
    }

    @Test
    void aShardThatOthersShareIsNotHammered() {
        Simulation stream = new Simulation(1);
        stream.share = 0.3;
        stream.backlog(100_000);
        stream.run(10);
        stream.resetCounts();

        stream.run(60);

        assertThat(stream.stored.values()).allMatch(count -> count >= 0.9 * 300 * 60);
        assertThat(stream.rejectedShare()).isLessThan(0.05);
    }

    @Test
    void backoffAloneDeliversEverythingWhenShardsCannotBeListed() {
        Simulation stream = new Simulation(4);
        stream.listsShards = false;
        stream.backlog(60_000);

        stream.run(20);

        assertThat(stream.isIdle()).isTrue();
        assertThat(stream.unsent).isZero();
    }
}
