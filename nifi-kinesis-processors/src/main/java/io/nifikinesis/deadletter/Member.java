package io.nifikinesis.deadletter;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name and value of a JSON object, as views of the object's own bytes.
 *
 * @param start the index of the name's opening quote in the array
 */
record Member(String name, int start, Bytes value) {

    /** The members of a checked value without white space; none if it is not an object. */
    static List<Member> of(Bytes json) throws BadPayloadException {
        List<Member> members = new ArrayList<>();
        try (JsonParser parser = Json.parser(json)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return members;
            }
            parser.nextToken();
            while (parser.currentToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                int start = index(json, parser);
                parser.nextToken();
                int valueStart = index(json, parser);
                parser.skipChildren();
                int valueEnd = parser.nextToken() == JsonToken.END_OBJECT ? json.end() - 1 : index(json, parser) - 1;
                members.add(new Member(name, start, new Bytes(json.array(), valueStart, valueEnd - valueStart)));
            }
            return members;
        } catch (IOException e) {
            throw unreadable();
        }
    }

    boolean isNested() {
        return isNested(value);
    }

    static boolean isNested(Bytes json) {
        return json.array()[json.offset()] == '{' || json.array()[json.offset()] == '[';
    }

    /** A string unescaped, or a number or boolean as it is spelt. Null for any other value. */
    @Nullable
    String text() throws BadPayloadException {
        try (JsonParser parser = Json.parser(value)) {
            return parser.nextToken() == JsonToken.VALUE_NULL || isNested() ? null : parser.getText();
        } catch (IOException e) {
            throw unreadable();
        }
    }

    private static int index(Bytes json, JsonParser parser) {
        return json.offset() + (int) parser.currentTokenLocation().getByteOffset();
    }

    /** The one thing in checked JSON that Jackson refuses. */
    private static BadPayloadException unreadable() {
        return new BadPayloadException("a name holds half a surrogate pair");
    }
}
