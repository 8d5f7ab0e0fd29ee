package io.nifikinesis.soak;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The command line.
 *
 * @param length shared equally by the consumer types
 * @param only the disturbances to cause, or none for all
 */
record Options(Duration length, long seed, List<String> consumerTypes, List<Disturbance> only, boolean plantLoss) {

    static final String USAGE = """
            Usage: ./run soak [OPTIONS]
              --minutes N      how long to disturb the cluster, 10 by default
              --seed N         chooses the messages, and the order and length of the disturbances; 1 by default
              --consumer TYPE  only SHARED_THROUGHPUT or ENHANCED_FAN_OUT, instead of each for half of the time
              --only A,B       only these of %s
              --plant-loss     throw some messages away, to see the checker fail""".formatted(Arrays.toString(Disturbance.values()));

    private static final List<String> TYPES = List.of("SHARED_THROUGHPUT", "ENHANCED_FAN_OUT");

    /** Throws IllegalArgumentException, with what to change. */
    static Options parse(String... args) {
        long minutes = 10;
        long seed = 1;
        List<String> types = TYPES;
        List<Disturbance> only = List.of();
        boolean plantLoss = false;
        Deque<String> rest =
                new ArrayDeque<>(Splitter.onPattern("[=\\s]").omitEmptyStrings().splitToList(String.join(" ", args)));
        while (!rest.isEmpty()) {
            String option = rest.pop();
            switch (option) {
                case "--minutes" -> minutes = number(option, rest.poll(), 1);
                case "--seed" -> seed = number(option, rest.poll(), 0);
                case "--consumer" -> types = List.of(consumerType(rest.poll()));
                case "--only" -> only = disturbances(rest.poll());
                case "--plant-loss" -> plantLoss = true;
                default -> throw new IllegalArgumentException("There is no option " + option + ".");
            }
        }
        return new Options(Duration.ofMinutes(minutes), seed, types, only, plantLoss);
    }

    private static long number(String option, @Nullable String text, long least) {
        Long number = Longs.tryParse(String.valueOf(text));
        if (number == null || number < least) {
            throw new IllegalArgumentException(option + " takes a whole number, " + least + " or more.");
        }
        return number;
    }

    private static String consumerType(@Nullable String text) {
        String type = Ascii.toUpperCase(String.valueOf(text));
        if (!TYPES.contains(type)) {
            throw new IllegalArgumentException("--consumer takes " + String.join(" or ", TYPES) + ".");
        }
        return type;
    }

    private static List<Disturbance> disturbances(@Nullable String text) {
        return Splitter.on(',')
                .splitToStream(Ascii.toUpperCase(String.valueOf(text)))
                .map(name -> Enums.getIfPresent(Disturbance.class, name)
                        .toJavaUtil()
                        .orElseThrow(() -> new IllegalArgumentException("--only takes names of disturbances.")))
                .toList();
    }
}
