package io.nifikinesis.deadletter;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A name and value of a JSON object, as views of the object's own bytes.
 *
 * @param start the index of the name's opening quote in the array
 */
record JsonMember(String name, int start, Bytes value) {

    /** The members of a checked value without white space; none if it is not an object. */
    static List<JsonMember> of(Bytes json) {
        List<JsonMember> members = new ArrayList<>();
        if (Json.isObject(json)) {
            for (Iterator<Bytes> parts = Json.children(json).iterator(); parts.hasNext(); ) {
                Bytes name = parts.next();
                members.add(new JsonMember(Objects.requireNonNull(text(name)), name.offset(), parts.next()));
            }
        }
        return members;
    }

    boolean isNested() {
        return isNested(value);
    }

    static boolean isNested(Bytes json) {
        return Json.isObject(json) || Json.isArray(json);
    }

    /** A string unescaped, or a number or boolean as it is spelt. Null for any other value. */
    @Nullable
    String text() {
        return isNested() ? null : text(value);
    }

    private static @Nullable String text(Bytes scalar) {
        try (JsonParser parser = Json.parser(scalar)) {
            return parser.nextToken() == JsonToken.VALUE_NULL ? null : parser.getText();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
