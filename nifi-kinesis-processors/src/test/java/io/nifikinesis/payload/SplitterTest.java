package io.nifikinesis.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A refused piece is shown as "!" and the range of the input that it names. */
class SplitterTest {

    @Property(tries = 60, seed = "3")
    void linesOfAnyLengthComeOutWholeOrRecoverable(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int limit = 1 + random.nextInt(40_000);
        StringBuilder input = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
        List<String> expected = new ArrayList<>();
        for (int i = random.nextInt(12); i >= 0; i--) {
            String line = "x".repeat(random.nextBoolean() ? limit + random.nextInt(3) : 1 + random.nextInt(2 * limit));
            expected.add(line.length() > limit ? "!" + line : line);
            input.append(line).append(List.of("\n", "\r\n", "\n \r\n\n", "").get(random.nextInt(i == 0 ? 4 : 3)));
        }

        assertThat(split(Splitter::lines, input.toString().getBytes(UTF_8), limit))
                .isEqualTo(expected);
    }

    @Property(tries = 30, seed = "4")
    void anArrayAndASequenceGiveTheSameValuesTokenForToken(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> values = Stream.generate(() -> Samples.value(random, 3))
                .limit(2 + random.nextInt(2000))
                .toList();
        List<String> expected = values.stream().map(Samples::compact).toList();

        assertThat(json(Samples.spaced("\uFEFF[§" + String.join("§,§", values) + "§]§", random), 2000))
                .isEqualTo(expected);
        assertThat(json(Samples.spaced(String.join("\r\n§", values), random), 2000))
                .isEqualTo(expected);
    }

    @Test
    void aBadLineOfJsonIsRefusedAlone() throws IOException {
        assertThat(json("{\"a\":1}\n{\"a\":\n{\"a\":3}\r\n200 OK\r\n\r\n{\"a\":4}x\n{}{}\n{\"a", 100))
                .containsExactly("{\"a\":1}", "!{\"a\":", "{\"a\":3}", "!200 OK", "!{\"a\":4}x", "{}", "{}", "!{\"a");
    }

    @Test
    void aBadLineDoesNotTakeIndentedNeighboursWithIt() throws IOException {
        assertThat(json("  {\"a\":1}\n  {\"a\"\n  {\"a\":3}\n", 100))
                .containsExactly("{\"a\":1}", "!{\"a\"", "{\"a\":3}");
    }

    @Test
    void aBadFirstLineInBracketsIsNotTakenForAnArray() throws IOException {
        assertThat(json("[INFO] starting\n{\"a\":1}\n", 100)).containsExactly("![INFO] starting", "{\"a\":1}");
    }

    @Test
    void noPartOfABrokenPrettyPrintedValueIsSentAsAValue() throws IOException {
        String broken = "{\n  \"a\": oops [\n    {\"b\": 1}\n  ]\n}";

        assertThat(json(broken + "\n{\"c\": 2}", 100)).containsExactly("!" + broken, "{\"c\":2}");
    }

    @Test
    void aCutOffArrayKeepsItsLastNumberBack() throws IOException {
        assertThat(json("[1, 23", 100)).containsExactly("1", "!23");
        assertThat(json(" [ ] ", 100)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 100_000})
    void anOverLongValueIsRefusedAlone(int length) throws IOException {
        String big = "{\"a\":[\"],\\\"" + "x".repeat(length) + "\"]}";

        assertThat(json("[1," + big + ",2]", 50)).containsExactly("1", "!" + big, "2");
        assertThat(json("1\n" + big + "\n2", 50)).containsExactly("1", "!" + big, "2");
        assertThat(json("{}" + big + "{}", 50)).containsExactly("{}", "!" + big, "{}");
    }

    @Test
    void utf16IsRefusedWholeAndByName() throws IOException {
        byte[] input = "a\nb".getBytes(StandardCharsets.UTF_16);

        assertThat(Splitter.lines(new ByteArrayInputStream(input), 10).next())
                .isInstanceOfSatisfying(Piece.Refused.class, refused -> {
                    assertThat(refused.reason()).contains("UTF-16");
                    assertThat(refused.length()).isEqualTo(input.length);
                });
    }

    private static List<String> json(String input, int limit) throws IOException {
        return split(Splitter::json, input.getBytes(UTF_8), limit);
    }

    private static List<String> split(BiFunction<InputStream, Integer, Splitter> kind, byte[] input, int limit)
            throws IOException {
        Splitter splitter = kind.apply(new ByteArrayInputStream(input), limit);
        List<String> pieces = new ArrayList<>();
        for (Piece piece = splitter.next(); piece != null; piece = splitter.next()) {
            pieces.add(
                    piece instanceof Piece.Whole whole
                            ? Samples.text(whole.bytes())
                            : "!" + new String(input, (int) piece.offset(), (int) piece.length(), UTF_8));
        }
        return pieces;
    }
}
