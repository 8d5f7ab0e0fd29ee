package io.nifikinesis.demo;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import io.nifikinesis.realnifi.Capture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The records that have left the flow, traced to their messages through {@code kinesisMetadata}. */
final class Output {
    /** Whatever the flow lets through must be readable here. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final TokenFilter KEY = new JsonPointerBasedFilter("/kinesisMetadata/partitionKey");

    private final Supplier<List<Capture.Arrival>> arrivals;
    private final Set<String> keys = new HashSet<>();
    private long records;
    private boolean repeats;

    Output(Capture capture) {
        arrivals = capture.follow();
    }

    void catchUp() {
        for (Capture.Arrival arrival : arrivals.get()) {
            List<String> found =
                    arrival.flowFile().text().lines().map(Output::key).toList();
            records += found.size();
            // All the records of one message are in one FlowFile.
            for (String key : Set.copyOf(found)) {
                repeats |= !keys.add(key);
            }
        }
    }

    Set<String> keys() {
        return keys;
    }

    long records() {
        return records;
    }

    boolean hasRepeats() {
        return repeats;
    }

    private static String key(String record) {
        try (JsonParser key = new FilteringParserDelegate(
                JSON.createParser(record), KEY, TokenFilter.Inclusion.ONLY_INCLUDE_ALL, false)) {
            key.nextToken();
            return key.getText();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
