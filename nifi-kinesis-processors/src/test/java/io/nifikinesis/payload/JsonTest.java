package io.nifikinesis.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {

    @Property(tries = 500, seed = "1")
    void onlyWhiteSpaceOutsideStringsIsDropped(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        String first = Samples.value(random, 4);
        String second = Samples.value(random, 4);

        assertThat(values("\uFEFF " + Samples.spaced(first, random) + "\r\n" + Samples.spaced(second, random)))
                .containsExactly(Samples.compact(first), Samples.compact(second));
    }

    @Property(tries = 300, seed = "2")
    void agreesWithAStrictJacksonParseOfMutatedInput(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] text = Samples.spaced(Samples.value(random, 4), random).getBytes(UTF_8);
        for (int i = 0; i < 20; i++) {
            StrictJson.assertAgrees(Samples.mutate(text, random));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"a":          | byte 5: it is cut off
            count-9"}      | byte 0: expected a value
            {"a":1}secret  | byte 7: expected a value
            {"a":1,}       | byte 7: expected a field name
            [1,]           | byte 3: expected a value
            [1}            | byte 2: expected a comma
            007            | byte 1: expected white space
            {"a":NaN}      | byte 5: expected a value
            ` `            | empty or blank
            """)
    void aRefusalSaysWhereAndWhyWithoutQuoting(String text, String reason) {
        assertThatThrownBy(() -> values(text)).hasMessageContaining(reason).hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c080", "e08080", "eda080", "f0808080", "f4908080", "f5808080", "80", "e282", "ff"})
    void overlongSurrogateAndBrokenUtf8IsRefused(String hex) {
        Bytes text = Bytes.of(HexFormat.of().parseHex("22" + hex + "22"));

        assertThatThrownBy(() -> Json.values(text)).hasMessageContaining("not UTF-8");
    }

    @Test
    void utf16IsRefusedByName() {
        assertThatThrownBy(() -> Json.values(Bytes.of("{}".getBytes(StandardCharsets.UTF_16))))
                .hasMessageContaining("UTF-16");
    }

    @Test
    void nestingIsLimitedToAThousandLevels() throws Exception {
        assertThat(values("[".repeat(1000) + "]".repeat(1000))).hasSize(1);
        assertThatThrownBy(() -> values("[".repeat(1001) + "]".repeat(1001))).hasMessageContaining("1000 levels");
    }

    private static List<String> values(String text) throws BadPayloadException {
        List<String> values = new ArrayList<>();
        Json.values(Samples.view(text.getBytes(UTF_8))).forEach(value -> values.add(Samples.text(value)));
        return values;
    }
}
