package io.nifikinesis.soak;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that the checker sees.
 *
 * @param stored the source stream's messages, each key's in stored order
 * @param delivered the lines that left the flow, in the order in which the consumer wrote them
 * @param retried the contents that left the publisher through {@code failure}, which ends their order
 */
record Evidence(
        List<Message> sent,
        List<Copy> stored,
        List<Copy> delivered,
        List<Copy> deadLetters,
        Set<String> retried,
        List<Episode> episodes) {

    /** One sighting of a message. A delivered line has no key of its own. */
    record Copy(String content, @Nullable String key, Instant at) {}

    /** A disturbance, from its start until the cluster was whole again. */
    record Episode(Disturbance kind, Instant start, Instant end) {}
}
