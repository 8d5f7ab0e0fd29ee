package io.nifikinesis.testkit.snowpipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;

/** The Snowflake types of a dead-letter table. */
public enum ColumnType {
    VARCHAR,
    NUMBER,
    TIMESTAMP_NTZ,
    VARIANT;

    private static final int VARCHAR_CHARACTERS = 16_777_216;
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");

    /** The value as a query would show it. Throws if Snowflake could not cast it. */
    String cast(JsonNode value) {
        String text = value.isTextual() ? value.textValue() : Variants.text(value);
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException("Invalid UTF8");
        }
        return switch (this) {
            case VARCHAR -> {
                if (text.codePointCount(0, text.length()) > VARCHAR_CHARACTERS) {
                    throw new IllegalArgumentException("String is too long");
                }
                yield text;
            }
            case NUMBER ->
                new BigDecimal(text).setScale(0, RoundingMode.HALF_UP).toPlainString();
            case TIMESTAMP_NTZ -> TIMESTAMP.format(LocalDateTime.parse(text.replace(' ', 'T')));
            case VARIANT -> Variants.text(value);
        };
    }
}
