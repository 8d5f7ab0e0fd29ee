package io.nifikinesis.realnifi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Map;

/** A FlowFile, as read back from a queue or a {@link Capture}. */
public record FlowFile(Map<String, String> attributes, byte[] content) {
    public String text() {
        return new String(content, UTF_8);
    }

    public String attribute(String name) {
        return requireNonNull(attributes.get(name), () -> "No attribute " + name + " among " + attributes.keySet());
    }
}
