package io.nifikinesis.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.nifikinesis.testkit.LocalStream;
import java.util.ArrayList;
import java.util.List;

/** Writes lines that hold their key and a rising number, and checks what comes out against them. */
final class NumberedMessages {
    private static final int KEYS = 100;

    private final LocalStream stream;
    private final List<String> written = new ArrayList<>();

    NumberedMessages(LocalStream stream) {
        this.stream = stream;
    }

    void put(int count) {
        for (int i = 0; i < count; i++) {
            String key = "key" + written.size() % KEYS;
            written.add(key + " " + written.size());
            stream.put(key, written.getLast());
        }
    }

    int count() {
        return written.size();
    }

    void assertEachOnceInOrder(List<String> lines) {
        assertThat(lines).hasSameSizeAs(written);
        assertThat(byKey(lines)).isEqualTo(byKey(written));
    }

    private static Multimap<String, String> byKey(List<String> lines) {
        return Multimaps.index(lines, line -> line.substring(0, line.indexOf(' ')));
    }
}
