package io.nifikinesis.payload;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A plain path such as /a/b into a JSON value. It is a JSON Pointer, so /a/0 is the first element of an array. */
public final class JsonField {

    private static final Pattern NOT_PLAIN = Pattern.compile("^[^/]|^$|//|/$|[\\[\\]]|/\\*(/|$)|/\\.\\.?(/|$)");

    private final TokenFilter filter;

    private JsonField(JsonPointer pointer) {
        this.filter = new JsonPointerBasedFilter(pointer);
    }

    /** Throws IllegalArgumentException, with the remedy, for anything but a plain path. */
    public static JsonField parse(String path) {
        String stripped = path.strip();
        if (NOT_PLAIN.matcher(stripped).find()) {
            throw new IllegalArgumentException("write a plain path with a slash before each name, such as "
                    + "/customer/id or /items/0/sku; functions, filters and wildcards need a Record Reader");
        }
        return new JsonField(JsonPointer.compile(stripped));
    }

    /**
     * The field's text in a checked value: a string unescaped, a number or boolean as it is spelt. Null if the field is
     * absent, null, an object or an array. Of two fields with one name, the first counts.
     */
    public @Nullable String find(Bytes value) {
        try (JsonParser parser = new FilteringParserDelegate(
                Json.parser(value), filter, TokenFilter.Inclusion.ONLY_INCLUDE_ALL, false)) {
            JsonToken token = parser.nextToken();
            return token == null || token == JsonToken.VALUE_NULL || token.isStructStart() ? null : parser.getText();
        } catch (IOException e) {
            // The one thing in checked JSON that Jackson refuses is half a surrogate pair, escaped, in a name.
            return null;
        }
    }
}
