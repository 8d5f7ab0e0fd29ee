package io.nifikinesis.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class ArithmeticTest {

    @Test
    void aLateLastBatchDoesNotLowerTheRate() {
        List<Tally.Batch> batches = List.of(batch(500, 475), batch(1000, 475), batch(6000, 50));

        assertThat(Round.Window.USUAL.rate(0, batches)).isEqualTo(950);
    }

    @Test
    void aQuotasFirstBurstDoesNotRaiseTheSustainedRate() {
        List<Tally.Batch> batches = List.of(batch(3000, 4500), batch(3010, 1500), batch(6000, 3000));

        assertThat(Round.Window.after(3000).rate(0, batches)).isEqualTo(1000);
    }

    @Test
    void aRoundOfOneBatchIsTimedFromItsStart() {
        assertThat(Round.Window.USUAL.rate(100, List.of(batch(600, 1000)))).isEqualTo(2000);
    }

    @Test
    void eachMessageIsTimedFromItsOwnArrival() {
        Spread delays = Trickle.delays(List.of(0L, 90L, 150L), List.of(batch(100, 2), batch(170, 1)));

        assertThat(delays).isEqualTo(new Spread(20, 10, 100));
    }

    @Test
    void lostRepeatedMisroutedOrEmptiedMessagesFailTheCount() {
        Count sent = new Count(99, 1, 1000);

        assertThat(List.of(sent, new Count(99, 1, 1100))).allMatch(got -> got.accountsFor(sent));
        assertThat(List.of(
                        new Count(98, 1, 1000),
                        new Count(100, 1, 1000),
                        new Count(100, 0, 1000),
                        new Count(99, 1, 500)))
                .noneMatch(got -> got.accountsFor(sent));
    }

    @Test
    void aTargetComparesMediansAndIsLeftOutWhenItsTrialsDidNotRun() {
        Report report = new Report();
        report.add(trial("events/stock"), cpuMicros(30, 20, 90));
        report.add(trial("events/record"), cpuMicros(10, 12, 13));
        report.add(trial("events/json"), cpuMicros(5, 5, 1));

        assertThat(report.targets().lines().skip(2))
                .containsExactly(
                        "| `RECORD` against stock, per CPU second | at least 2.0x | 2.5x | yes |",
                        "| `JSON` against stock's `RECORD`, per CPU second | at least 8.0x | 6.0x | **no** |");
    }

    @Test
    void everyTargetNamesTrialsThatExist() {
        Report report = new Report();
        Bench.TRIALS.forEach(trial -> report.add(
                trial, trial.measurement() instanceof Trickle ? new Result.Delay(new Spread(1, 1, 1)) : cpuMicros(1)));

        assertThat(report.targets().lines().skip(2)).hasSameSizeAs(Target.ALL);
    }

    private static Tally.Batch batch(long millis, long records) {
        return new Tally.Batch(millis, new Count(records, 0, records));
    }

    private static Trial trial(String id) {
        return Bench.TRIALS.stream()
                .filter(trial -> trial.isNamed(id))
                .findFirst()
                .orElseThrow();
    }

    private static Result cpuMicros(int... micros) {
        return new Result.Throughput(
                Arrays.stream(micros)
                        .mapToObj(each -> new Round(
                                new Count(1000, 0, 1000), 1, Duration.ofMillis(each), Duration.ZERO, Duration.ZERO))
                        .toList(),
                OptionalLong.empty());
    }
}
