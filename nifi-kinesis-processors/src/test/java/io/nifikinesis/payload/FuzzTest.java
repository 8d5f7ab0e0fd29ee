package io.nifikinesis.payload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Millions of mutated inputs. The system properties fuzz.seed and fuzz.rounds give others, and more. */
@Tag("long")
class FuzzTest {

    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 500_000);

    private static final Pattern LINE_END = Pattern.compile("\r?(\n|\\z)");
    private static final Pattern BLANK = Pattern.compile("[ \t\r]*");

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));

    @Test
    void jsonCheckingAgreesWithJackson() {
        for (int i = 0; i < ROUNDS; i++) {
            StrictJson.assertAgrees(mutated(json()));
        }
    }

    @Test
    void splittingJsonGivesOnlyValidValuesAndLosesOnlySeparators() throws IOException {
        for (int i = 0; i < ROUNDS; i++) {
            byte[] input = mutated(json());
            Splitter splitter = Splitter.json(new ByteArrayInputStream(input), 60);
            StringBuilder between = new StringBuilder();
            int done = 0;
            for (Piece piece = splitter.next(); piece != null; piece = splitter.next()) {
                between.append(new String(input, done, (int) piece.offset() - done, UTF_8));
                done = (int) (piece.offset() + piece.length());
                if (piece instanceof Piece.Whole whole) {
                    assertThat(StrictJson.tokens(whole.bytes().toArray()))
                            .isNotEmpty()
                            .isEqualTo(StrictJson.tokens(Arrays.copyOfRange(input, (int) piece.offset(), done)));
                }
            }
            assertThat(between.append(new String(input, done, input.length - done, UTF_8)))
                    .matches("[\\s\\[\\],]*");
        }
    }

    @Test
    void linesAreThoseThatAPlainSplitFinds() throws IOException {
        for (int i = 0; i < ROUNDS; i++) {
            byte[] input = mutated(("first\n" + Samples.spaced(Samples.value(random, 4), random)).getBytes(UTF_8));
            String text = new String(input, ISO_8859_1);
            if (text.startsWith("þÿ") || text.startsWith("ÿþ")) {
                continue;
            }
            List<String> lines = new ArrayList<>();
            Splitter splitter = Splitter.lines(new ByteArrayInputStream(input), 20);
            for (Piece piece = splitter.next(); piece != null; piece = splitter.next()) {
                assertThat(piece instanceof Piece.Whole).isEqualTo(piece.length() <= 20);
                lines.add(text.substring((int) piece.offset(), (int) (piece.offset() + piece.length())));
            }
            assertThat(lines)
                    .isEqualTo(LINE_END.splitAsStream(text)
                            .filter(BLANK.asMatchPredicate().negate())
                            .toList());
        }
    }

    @Test
    void aggregatesWithAGoodChecksumAreUnpackedOrRefused() throws Exception {
        Bytes packed = Aggregates.pack("key", List.of(Bytes.utf8("one"), Bytes.utf8(""), Bytes.utf8("three")));
        byte[] body = Arrays.copyOfRange(packed.array(), 4, packed.length() - 16);
        for (int i = 0; i < ROUNDS; i++) {
            Bytes aggregate = AggregatesTest.withChecksum(mutated(body));
            try {
                assertThat(Aggregates.unpack(aggregate))
                        .allMatch(member ->
                                member.data().length() >= 0 && member.data().end() <= aggregate.end() - 16);
            } catch (BadPayloadException e) {
                assertThat(e.reason()).startsWith("Damaged");
            }
        }
    }

    @Test
    void anArchiveInflatesToItsOwnTextOrIsRefused() {
        byte[] archive = Samples.gzip("some text, some more text").toArray();
        for (int i = 0; i < ROUNDS; i++) {
            Bytes damaged = Samples.view(mutated(archive));
            try {
                if (Gzip.isArchive(damaged)) {
                    assertThat(Samples.text(Gzip.inflate(damaged))).isEqualTo("some text, some more text");
                }
            } catch (BadPayloadException e) {
                assertThat(e.reason()).startsWith("Damaged");
            }
        }
    }

    @Test
    void everyLogEventIsValidJson() throws Exception {
        byte[] text = Gzip.inflate(Samples.logEnvelope("DATA_MESSAGE", 2)).toArray();
        for (int i = 0; i < ROUNDS; i++) {
            try {
                LogEnvelope envelope = LogEnvelope.parse(Samples.view(mutated(text)), 10);
                for (int event = 0;
                        envelope != null && event < envelope.events().size();
                        event++) {
                    assertThat(StrictJson.tokens(envelope.message(event).toArray()))
                            .isNotEmpty();
                }
            } catch (BadPayloadException e) {
                assertThat(e.reason()).startsWith("Damaged");
            }
        }
    }

    private byte[] json() {
        String second = random.nextBoolean() ? "" : "\n" + Samples.value(random, 3);
        return Samples.spaced(Samples.value(random, 4) + second, random).getBytes(UTF_8);
    }

    private byte[] mutated(byte[] original) {
        byte[] once = Samples.mutate(original, random);
        return random.nextBoolean() ? once : mutated(once);
    }
}
