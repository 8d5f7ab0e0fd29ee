package io.nifikinesis.snowpipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {

    @ParameterizedTest
    @CsvSource({
        "' MYORG-My_Account ', myorg-my-account",
        "https://myorg-prod.snowflakecomputing.com/, myorg-prod",
        "myorg-prod.privatelink.snowflakecomputing.com, myorg-prod",
        "xy12345.eu-west-1, xy12345.eu-west-1",
        "xy12345.us-east-2.aws, xy12345.us-east-2.aws"
    })
    void anAccountIsTakenAsPeoplePasteIt(String pasted, String host) {
        assertThat(Names.accountUrl(Names.account(pasted), false)).hasHost(host + ".snowflakecomputing.com");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "myorg.prod", "myorg/prod", "user@myorg-prod", "myorg-prod#"})
    void anAccountThatWouldNameAnotherHostIsRefused(String pasted) {
        assertThatIllegalArgumentException().isThrownBy(() -> Names.account(pasted));
    }

    @Test
    void aNameStaysOneSegmentOfThePath() {
        assertThat(Pipe.ofTable("db", "s", "\"My T/?#\"").path())
                .isEqualTo("databases/db/schemas/s/pipes/%22My%20T%2F%3F%23-STREAMING%22");
    }
}
