package io.nifikinesis.processors.consume;

import io.nifikinesis.aws.Pasted;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a point in time as people write it. No result depends on the machine's time zone or locale. */
final class Timestamps {

    private static final Pattern ISO = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:(?:T|\\h+)(\\d\\d:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?))?"
                    + "\\h*(?:Z|UTC|GMT)?([+-]\\d\\d(?::?\\d\\d)?)?",
            Pattern.CASE_INSENSITIVE);
    private static final String EXAMPLE = "write it as 2027-01-31T09:30:00Z";

    private Timestamps() {}

    /** Null for blank text. Throws IllegalArgumentException with the reason. */
    static @Nullable Instant parse(@Nullable String input) {
        String text = Pasted.trim(input);
        if (text.isEmpty()) {
            return null;
        }
        if (text.matches("\\d{13}")) {
            return Instant.ofEpochMilli(Long.parseLong(text));
        }
        Matcher parts = ISO.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(whyNot(text) + "; " + EXAMPLE);
        }
        try {
            Instant time = LocalDate.parse(parts.group(1))
                    .atTime(
                            parts.group(2) == null
                                    ? LocalTime.MIDNIGHT
                                    : LocalTime.parse(parts.group(2).replace(',', '.')))
                    .toInstant(parts.group(3) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(3)));
            if (time.isBefore(Instant.EPOCH)) {
                throw new IllegalArgumentException("Kinesis knows no time before 1970");
            }
            return time;
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("there is no such date or time; " + EXAMPLE, e);
        }
    }

    private static String whyNot(String text) {
        if (text.matches("[\\d.]+") && !text.matches("\\d+\\.\\d+\\.\\d+")) {
            return "this number could be seconds, microseconds or a date, and epoch milliseconds have 13 digits";
        }
        if (text.matches("\\d{1,2}[./-]\\d{1,2}[./-]\\d{2,4}.*")) {
            return "either the day or the month could come first";
        }
        if (text.matches("\\d{4}-.*\\d\\h*[A-Z]{3,5}")) {
            return "a zone's abbreviation can stand for several zones, so it needs an offset such as -06:00";
        }
        return "it is neither an ISO 8601 time nor epoch milliseconds";
    }
}
