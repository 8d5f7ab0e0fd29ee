package io.nifikinesis.soak;

import com.google.common.collect.ImmutableSortedMultiset;
import io.nifikinesis.soak.Evidence.Episode;
import io.nifikinesis.soak.Findings.Breach;
import io.nifikinesis.soak.Findings.Leg;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/**
 * The outcome of a soak.
 *
 * @param vitals of the node that was never ended
 * @param logFindings what the nodes' logs hold and should not
 */
record Report(Evidence evidence, Findings findings, List<Vitals> vitals, List<String> logFindings) {

    private static final int EXAMPLES = 5;

    boolean passed() {
        return findings.breaches().isEmpty() && Vitals.areFlat(vitals) && logFindings.isEmpty();
    }

    void print(PrintStream out) {
        out.println();
        row(
                out,
                "Disturbances",
                ImmutableSortedMultiset.copyOf(
                        evidence.episodes().stream().map(Episode::kind).toList()));
        row(out, "Messages sent", evidence.sent().size());
        row(out, "  of them bad", evidence.sent().stream().filter(Message::bad).count());
        row(out, "  of them retried through failure", evidence.retried().size());
        for (Breach breach : Breach.values()) {
            List<String> cases = findings.breaches().get(breach);
            row(out, words(breach), cases.size());
            cases.stream().limit(EXAMPLES).forEach(example -> out.println("    " + example));
        }
        for (Leg leg : Leg.values()) {
            row(
                    out,
                    "Repeats in " + words(leg).toLowerCase(Locale.ROOT),
                    findings.repeats().count(leg));
        }
        row(
                out,
                "Deliveries that a crash would excuse",
                evidence.delivered().stream()
                        .filter(copy -> Checker.mayRepeat(Leg.CONSUMING, copy.at(), evidence.episodes()))
                        .count());
        row(out, "Live heap of node 0, MB", series(Vitals::heapMegabytes));
        row(out, "Its platform threads", series(Vitals::platformThreads));
        row(out, "Its virtual threads", series(Vitals::virtualThreads));
        row(out, "Heap and threads flat", Vitals.areFlat(vitals) ? "yes" : "NO");
        row(out, "Secrets or payloads in the logs", logFindings.isEmpty() ? "none" : logFindings);
        out.println(passed() ? "PASSED" : "FAILED");
    }

    private List<Long> series(ToLongFunction<Vitals> figure) {
        return vitals.stream().map(figure::applyAsLong).toList();
    }

    private static String words(Enum<?> name) {
        return name.name().charAt(0)
                + name.name().substring(1).replace('_', ' ').toLowerCase(Locale.ROOT);
    }

    private static void row(PrintStream out, String name, Object value) {
        out.printf("%-38s %s%n", name, value);
    }
}
