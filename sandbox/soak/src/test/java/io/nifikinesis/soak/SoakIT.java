package io.nifikinesis.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.soak.Evidence.Episode;
import io.nifikinesis.soak.Findings.Breach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SoakIT {

    @Test
    void everyPromiseHoldsThroughAMinuteOfFaults() {
        Report report = Soak.run(Options.parse("--minutes", "1"), System.out);

        assertThat(report.findings().breaches().entries().stream().limit(10)).isEmpty();
        assertThat(report.logFindings()).isEmpty();
        assertThat(Vitals.areFlat(report.vitals()))
                .as("%s are flat", report.vitals())
                .isTrue();
        assertThat(report.evidence().sent()).hasSizeGreaterThan(100_000);
        assertThat(report.evidence().episodes().stream().map(Episode::kind).distinct())
                .hasSize(Disturbance.values().length - 2)
                .doesNotContain(Disturbance.FREEZE_NODE, Disturbance.RESTART_NODE);
    }

    @Test
    @Tag("long")
    void aPlantedLossIsCaught() {
        Report report = Soak.run(Options.parse("--minutes", "1", "--only", "THROTTLE", "--plant-loss"), System.out);

        assertThat(report.passed()).isFalse();
        assertThat(report.findings().breaches().keySet()).containsExactly(Breach.LOST);
    }
}
