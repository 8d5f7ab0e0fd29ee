package io.nifikinesis.bench;

import static io.nifikinesis.bench.Report.format;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.xml.XmlEscapers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Draws records a second as SVG bars, for each case that has contenders to compare. Each case has its own scale. */
final class Chart {
    private static final Set<String> PEERS = Set.of(Trial.STOCK, "kcl", "sdk", "no-calls");
    private static final int WIDTH = 760;
    private static final int BAR_LEFT = 120;
    private static final int BAR_WIDTH = 440;
    private static final int ROW = 18;

    private record Bar(Trial trial, Spread rate) {}

    private final StringBuilder shapes = new StringBuilder();
    private int y = 2 * ROW;

    private Chart() {}

    static String draw(Map<Trial, Result> results) {
        Chart chart = new Chart();
        results.entrySet().stream()
                .<Bar>mapMulti((entry, bars) -> {
                    if (entry.getValue() instanceof Result.Throughput timed) {
                        bars.accept(new Bar(entry.getKey(), timed.of(Round::messagesPerSecond)));
                    }
                })
                .collect(groupingBy(bar -> bar.trial().in(), LinkedHashMap::new, toList()))
                .forEach(chart::add);
        return format("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="10" y="20">Records a second: the median round, and a line from the slowest to the fastest. \
                Peers are grey. Each case has its own scale.</text>
                %s</svg>
                """, WIDTH, chart.y + ROW, chart.shapes);
    }

    private void add(Trial.Case in, List<Bar> bars) {
        if (bars.size() < 2) {
            return;
        }
        y += ROW;
        String title = XmlEscapers.xmlContentEscaper().escape(in.description().replace("`", ""));
        shapes.append(format("<text x=\"10\" y=\"%d\" font-weight=\"bold\">%s</text>\n", y, title));
        double scale = BAR_WIDTH
                / bars.stream().mapToDouble(bar -> bar.rate().most()).max().orElseThrow();
        for (Bar bar : bars) {
            y += ROW;
            add(bar, scale, bars.getFirst());
        }
        y += ROW / 3;
    }

    private void add(Bar bar, double scale, Bar first) {
        Spread rate = bar.rate();
        String against = first.trial().isStock() && !bar.trial().isStock()
                ? format(" (%.1fx stock)", rate.median() / first.rate().median())
                : "";
        shapes.append(format(
                """
                <g transform="translate(%d %d)"><text x="-6" text-anchor="end">%s</text>\
                <rect y="-11" width="%.0f" height="14" fill="%s"/>\
                <path d="M%.0f -4H%.0f" stroke="black"/><text x="%.0f">%,.0f%s</text></g>
                """,
                BAR_LEFT,
                y,
                bar.trial().contender(),
                rate.median() * scale,
                PEERS.contains(bar.trial().contender()) ? "#b0b6bb" : "#3d8fd1",
                rate.least() * scale,
                rate.most() * scale,
                rate.most() * scale + 6,
                rate.median(),
                against));
    }
}
