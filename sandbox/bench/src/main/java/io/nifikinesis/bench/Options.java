package io.nifikinesis.bench;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** The command line. */
record Options(
        List<String> chosen,
        List<Path> peerNars,
        Shape.InputSet inputs,
        int rounds,
        Duration roundLength,
        boolean profile) {

    static final String USAGE = """
            Usage: ./run bench [CASE[/CONTENDER]]... [OPTIONS]
              --peer-nars DIR   also time stock NiFi's processors, from the NARs in DIR
              --tuning          use the inputs that are for tuning, not the held-out ones
              --profile         record a JFR profile of each contender; implies --tuning
              --rounds N        timed rounds for each contender (default 3)
              --round-millis N  how long a round should last (default 700)""";

    static Options parse(String... arguments) throws IOException {
        List<String> chosen = new ArrayList<>();
        List<Path> peerNars = List.of();
        boolean tuning = false;
        boolean profile = false;
        int rounds = 3;
        int roundMillis = 700;
        Deque<String> rest = new ArrayDeque<>(Arrays.asList(arguments));
        while (!rest.isEmpty()) {
            String argument = rest.pop();
            switch (argument) {
                case "--peer-nars" -> peerNars = nars(Path.of(value(argument, rest)));
                case "--tuning" -> tuning = true;
                case "--profile" -> profile = true;
                case "--rounds" -> rounds = number(argument, rest);
                case "--round-millis" -> roundMillis = number(argument, rest);
                default -> {
                    checkArgument(!argument.startsWith("-"), "There is no option %s.", argument);
                    chosen.add(argument);
                }
            }
        }
        return new Options(
                List.copyOf(chosen),
                peerNars,
                tuning || profile ? Shape.InputSet.TUNING : Shape.InputSet.HELD_OUT,
                rounds,
                Duration.ofMillis(roundMillis),
                profile);
    }

    /** The trials that were asked for and can run, in their given order. */
    List<Trial> select(List<Trial> all) {
        for (String name : chosen) {
            checkArgument(all.stream().anyMatch(trial -> trial.isNamed(name)), "There is no case %s.", name);
        }
        List<Trial> selected = all.stream()
                .filter(trial -> chosen.isEmpty() || chosen.stream().anyMatch(trial::isNamed))
                .filter(trial -> !peerNars.isEmpty() || !trial.isStock())
                .toList();
        checkArgument(!selected.isEmpty(), "Stock NiFi's processors need --peer-nars.");
        return selected;
    }

    private static List<Path> nars(Path folder) throws IOException {
        checkArgument(Files.isDirectory(folder), "%s is not a folder.", folder);
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> nars =
                    files.filter(file -> file.toString().endsWith(".nar")).toList();
            checkArgument(!nars.isEmpty(), "There is no NAR in %s.", folder);
            return nars;
        }
    }

    private static String value(String option, Deque<String> rest) {
        checkArgument(!rest.isEmpty(), "%s needs a value.", option);
        return rest.pop();
    }

    private static int number(String option, Deque<String> rest) {
        String text = value(option, rest);
        checkArgument(text.matches("[1-9]\\d{0,5}"), "%s needs a whole number above 0, not %s.", option, text);
        return Integer.parseInt(text);
    }
}
