package io.nifikinesis.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.nifikinesis.realnifi.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the demo publishes: a file's lines, in order, each under the partition key {@code line-N}. Text here is Latin-1,
 * which maps each byte to one character, so any bytes pass through.
 */
public final class Messages {
    static final int MAX_MESSAGE_KIB = 10 * 1024;
    private static final int MAX_FILE_MIB = 200;
    private static final String UTF_8_MARK = "\u00EF\u00BB\u00BF";

    /** By line number. */
    private static final Map<Integer, UnaryOperator<String>> BREAKAGES = Map.of(
            // A buffer filled up.
            100, line -> line.substring(0, 256),
            // Python's str() in place of json.dumps().
            400, line -> line.replace('"', '\'').replace("null", "None"),
            // A float that was not a number.
            700, line -> line.replaceFirst("\"mag\":[^,]*", "\"mag\":NaN"),
            // Latin-1 in place of UTF-8.
            1000, line -> line.replaceFirst("\"place\":\"", "\"place\":\"Ca\u00F1\u00F3n, "),
            // A logger's prefix.
            1300, line -> "INFO publishing " + line,
            // A gateway's error page, passed on as the feed.
            1600, line -> "<html><body><h1>502 Bad Gateway</h1></body></html>");

    private Messages() {}

    /** The file's messages, or with no file the earthquakes, a few of them broken as producers break them. */
    public static Map<String, byte[]> of(@Nullable Path file) {
        if (file != null) {
            return keyed(file, lines(file));
        }
        List<String> lines = new ArrayList<>(lines(Checkout.earthquakes()));
        BREAKAGES.forEach((number, breakage) -> lines.set(number - 1, breakage.apply(lines.get(number - 1))));
        return keyed(Checkout.earthquakes(), lines);
    }

    private static List<String> lines(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new DemoException(file + " is not a file that can be read.");
        }
        try {
            if (Files.size(file) > MAX_FILE_MIB * 1024L * 1024) {
                throw new DemoException(
                        "%s is over %d MiB, more than the local Kinesis should hold in memory. Try its first lines."
                                .formatted(file, MAX_FILE_MIB));
            }
            String text = Files.readString(file, ISO_8859_1);
            if (text.startsWith("\u00FF\u00FE") || text.startsWith("\u00FE\u00FF")) {
                throw new DemoException(file + " is UTF-16. Save it as UTF-8.");
            }
            return text.substring(text.startsWith(UTF_8_MARK) ? UTF_8_MARK.length() : 0)
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, byte[]> keyed(Path file, List<String> lines) {
        Map<String, byte[]> messages = new LinkedHashMap<>();
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1);
            String key = "line-" + number;
            if (key.length() + line.length() > MAX_MESSAGE_KIB * 1024) {
                throw new DemoException("Line %d of %s is over 10 MiB, the most that a Kinesis message can hold."
                        .formatted(number, file));
            }
            if (!line.isBlank()) {
                messages.put(key, line.getBytes(ISO_8859_1));
            }
        }
        if (messages.isEmpty()) {
            throw new DemoException(file + " has no lines to publish.");
        }
        if (isPrettyPrinted(lines)) {
            throw new DemoException(
                    "%s is JSON spread over many lines, and each line would be a broken message. Put each value on one line, as jq -c does."
                            .formatted(file));
        }
        return messages;
    }

    private static boolean isPrettyPrinted(List<String> lines) {
        List<String> filled = lines.stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        return filled.getFirst().matches("[\\[{]+") && filled.getLast().matches(".*[\\]}]");
    }
}
