package io.nifikinesis.processors.consume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimestampsTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-01-31T00:00:00Z",
                "2027-01-31t00:00:00.000z",
                "2027-01-31T00:00",
                "2027-01-31 00:00:00",
                "2027-01-31",
                " 2027-01-31 00:00:00 UTC\u00A0",
                "2027-01-31T05:30:00+05:30",
                "2027-01-30 16:00:00.000 -0800",
                "2027-01-31 01:00:00,0+01",
                "1801353600000"
            })
    void timesAreReadAsPeopleWriteThem(String text) {
        assertThat(Timestamps.parse(text)).isEqualTo(Instant.parse("2027-01-31T00:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource({
        "1801353600, could be seconds",
        "20270131, could be seconds",
        "01/02/2027 09:30, the day or the month",
        "01.02.2027, the day or the month",
        "2027-01-31 09:30 CST, several zones",
        "2027-02-30T00:00:00Z, no such date",
        "1969-01-01, before 1970",
        "yesterday, neither"
    })
    void anAmbiguousOrImpossibleTimeIsRefusedWithTheReason(String text, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Timestamps.parse(text))
                .withMessageContaining(reason);
    }
}
