package io.nifikinesis.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The independent judge of JSON: the JDK's UTF-8 decoder, then Jackson with its strict defaults. */
final class StrictJson {

    private static final JsonFactory JACKSON = new JsonFactory();

    private StrictJson() {}

    /** Checks that {@link Json#values} accepts just what Jackson does, and keeps every token. */
    static void assertAgrees(byte[] text) {
        List<String> actual = new ArrayList<>();
        try {
            for (Bytes value : Json.values(Samples.view(text))) {
                assertThat(Samples.text(value)).doesNotContain("\n", "\r", "\t");
                actual.addAll(tokens(value.toArray()));
            }
        } catch (BadPayloadException e) {
            assertThat(actual).isEmpty();
        }
        assertThat(actual).as(() -> Arrays.toString(text)).isEqualTo(tokens(text));
    }

    /** Empty if the text is not JSON. */
    static List<String> tokens(byte[] bytes) {
        List<String> tokens = new ArrayList<>();
        try {
            String text =
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
            JsonParser parser = JACKSON.createParser(text);
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                tokens.add(token + " " + parser.getText());
                boolean literal = token.isBoolean() || token == JsonToken.VALUE_NULL;
                if (literal && parser.getParsingContext().inRoot()) {
                    // Jackson wants white space after a number, but not after true, false or null.
                    int past = (int) parser.currentTokenLocation().getCharOffset() + parser.getTextLength();
                    if (past < text.length() && !JsonScanner.isSpace(text.charAt(past))) {
                        return List.of();
                    }
                }
            }
            return tokens;
        } catch (IOException e) {
            return List.of();
        }
    }
}
