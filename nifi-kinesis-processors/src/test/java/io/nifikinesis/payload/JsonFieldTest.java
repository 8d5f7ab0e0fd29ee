package io.nifikinesis.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFieldTest {
    @Test
    void aFieldIsFoundByItsPlainPathAndKeepsItsSpelling() {
        Bytes value = Bytes.utf8("{\"x\":{\"b\":0},\"a\":{\"b\":1.10,\"c\":[\"\\u00e9\"],\"n\":null}}");

        assertThat(JsonField.parse(" /a/b ").find(value)).isEqualTo("1.10");
        assertThat(JsonField.parse("/a/c/0").find(value)).isEqualTo("é");
        assertThat(List.of("/a", "/a/n", "/b", "/a/b/c"))
                .allSatisfy(
                        path -> assertThat(JsonField.parse(path).find(value)).isNull());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "id", "$.id", "//id", "/a[0]", "/a/*", "/a/../b", "/a/"})
    void aPathThatIsNotPlainIsRefused(String path) {
        assertThatThrownBy(() -> JsonField.parse(path)).hasMessageContaining("plain path");
    }
}
