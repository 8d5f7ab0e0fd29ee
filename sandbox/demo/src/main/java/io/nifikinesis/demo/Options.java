package io.nifikinesis.demo;

import com.google.common.base.Ascii;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command line. Without a file, the demo publishes its sample. */
public record Options(@Nullable Path file, String strategy, boolean snowflake, boolean replay, boolean keep) {
    static final String USAGE = """
            Usage: ./run demo [FILE] [OPTIONS]
              FILE                      publish its lines, one message each, instead of the sample
              --strategy JSON|RECORD    RECORD goes through JsonTreeReader and JsonRecordSetWriter
              --route stream|snowflake  where dead letters go
              --replay                  then send the dead letters back to the source stream
              --keep                    leave NiFi's UI up until Ctrl-C""";

    public static Options parse(String... args) {
        Path file = null;
        String strategy = "JSON";
        String route = "stream";
        boolean replay = false;
        boolean keep = false;
        Deque<String> rest = new ArrayDeque<>(List.of(args));
        while (!rest.isEmpty()) {
            String word = rest.pop();
            int equals = word.indexOf('=');
            if (word.startsWith("--") && equals > 0) {
                rest.push(word.substring(equals + 1));
                word = word.substring(0, equals);
            }
            switch (word) {
                case "--keep" -> keep = true;
                case "--replay" -> replay = true;
                case "--strategy" -> strategy = choice(word, rest.poll(), "JSON", "RECORD");
                case "--route" -> route = choice(word, rest.poll(), "stream", "snowflake");
                default -> {
                    if (word.startsWith("-")) {
                        throw misuse("There is no option " + word + ".");
                    }
                    if (file != null) {
                        throw misuse("Give one file, not both " + file + " and " + word + ".");
                    }
                    file = Path.of(word);
                }
            }
        }
        return new Options(file, strategy, route.equals("snowflake"), replay, keep);
    }

    private static String choice(String option, @Nullable String given, String... choices) {
        for (String choice : choices) {
            if (given != null && Ascii.equalsIgnoreCase(choice, given)) {
                return choice;
            }
        }
        throw misuse(option + " takes " + String.join(" or ", choices) + ".");
    }

    private static DemoException misuse(String problem) {
        return new DemoException(problem + "\n" + USAGE);
    }
}
