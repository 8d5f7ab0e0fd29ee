package io.nifikinesis.shards;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds dead nodes by counters that have stopped moving, so that no two clocks are ever compared. */
final class Heartbeats {

    private record Sighting(long count, long sinceNanos) {}

    private final Map<String, Sighting> sightings = new HashMap<>();
    private final Duration expiry;

    Heartbeats(Duration expiry) {
        this.expiry = expiry;
    }

    List<String> expired(Map<String, Long> counters, long nowNanos) {
        sightings.keySet().retainAll(counters.keySet());
        counters.forEach((node, count) -> sightings.merge(
                node, new Sighting(count, nowNanos), (old, fresh) -> old.count() == fresh.count() ? old : fresh));
        return sightings.entrySet().stream()
                .filter(entry -> nowNanos - entry.getValue().sinceNanos() >= expiry.toNanos())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** While the store is down no one can beat, so that time counts against no one. */
    void forget() {
        sightings.clear();
    }
}
