package io.nifikinesis.demo;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputTest {
    @TempDir
    Path folder;

    @Test
    void optionsComeInAnyOrderAndSpelling() {
        assertThat(Options.parse("--route=Snowflake", "my events.json", "--strategy", "record", "--replay"))
                .isEqualTo(new Options(Path.of("my events.json"), "RECORD", true, true, false));
        assertThat(Options.parse()).isEqualTo(new Options(null, "JSON", false, false, false));
    }

    @Test
    void aWrongOptionIsNamed() {
        assertThatThrownBy(() -> Options.parse("--kepe")).hasMessageStartingWith("There is no option --kepe");
        assertThatThrownBy(() -> Options.parse("--route")).hasMessageStartingWith("--route takes stream or snowflake");
        assertThatThrownBy(() -> Options.parse("a", "b")).hasMessageStartingWith("Give one file");
    }

    @Test
    void aByteOrderMarkLineEndsAndBlankLinesAreNotPublished() throws IOException {
        Map<String, byte[]> messages = read("\uFEFF{\"a\":1}\r\n\r\n  \n{\"b\":\"Å東京\"}".getBytes(UTF_8));

        assertThat(messages).containsOnlyKeys("line-1", "line-4");
        assertThat(messages.get("line-1")).asString(UTF_8).isEqualTo("{\"a\":1}");
        assertThat(messages.get("line-4")).asString(UTF_8).isEqualTo("{\"b\":\"Å東京\"}");
    }

    @Test
    void bytesThatAreNotTextArePublishedAsTheyAre() throws IOException {
        byte[] line = {'a', (byte) 0xFF, 0, (byte) 0x85};

        assertThat(read(line).get("line-1")).isEqualTo(line);
    }

    @Test
    void aFileThatCannotBePublishedIsRefusedWithTheCause() {
        assertThatThrownBy(() -> Messages.of(folder.resolve("absent"))).hasMessageContaining("not a file");
        assertThatThrownBy(() -> read(new byte[] {'\n'})).hasMessageContaining("no lines");
        assertThatThrownBy(() -> read("{}".getBytes(UTF_16))).hasMessageContaining("UTF-16");
        assertThatThrownBy(() -> read("[\n {\"a\": 1}\n]\n".getBytes(UTF_8))).hasMessageContaining("jq -c");
        assertThatThrownBy(() -> read(("{}\n" + "x".repeat(10 << 20)).getBytes(UTF_8)))
                .hasMessageStartingWith("Line 2");
    }

    private Map<String, byte[]> read(byte[] content) throws IOException {
        return Messages.of(Files.write(folder.resolve("input"), content));
    }
}
