package io.nifikinesis.deadletter;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import java.io.IOException;
import java.math.BigDecimal;

/** What Snowflake's VARIANT type can hold. */
final class Variant {

    private static final int FIXED_POINT_DIGITS = 38;
    private static final int DOUBLE_DIGITS = 15;
    private static final int DOUBLE_EXPONENT = 300;
    private static final int LONGEST_NUMBER = 64;

    private Variant() {}

    /**
     * Whether a checked value comes back with every value as it was. Keys may be sorted, and numbers spelt another way.
     * A lone scalar does not count, since an export cannot tell it from JSON text or from NULL.
     */
    static boolean holds(Bytes json) {
        try (JsonParser parser = Json.parser(json)) {
            parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                boolean held = switch (token) {
                    case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> holdsNumber(parser.getText());
                    case FIELD_NAME, VALUE_STRING -> Bytes.hasUtf8Form(parser.getText());
                    // The row itself adds a level.
                    default -> parser.getParsingContext().getNestingDepth() < Json.MAX_DEPTH;
                };
                if (!held) {
                    return false;
                }
            }
            return JsonMember.isNested(json);
        } catch (IOException | NumberFormatException e) {
            return false;
        }
    }

    /** A number with an exponent is stored as a double, and any other as a decimal of limited size. */
    private static boolean holdsNumber(String text) {
        if (text.length() > LONGEST_NUMBER) {
            return false;
        }
        BigDecimal number = new BigDecimal(text);
        if (number.signum() == 0 && text.startsWith("-")) {
            return false;
        }
        return (text.contains("e") || text.contains("E"))
                ? number.precision() <= DOUBLE_DIGITS
                        && Math.abs((long) number.precision() - number.scale()) < DOUBLE_EXPONENT
                : number.precision() <= FIXED_POINT_DIGITS && number.scale() < FIXED_POINT_DIGITS;
    }
}
