package io.nifikinesis.soak;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import io.nifikinesis.soak.Evidence.Copy;
import io.nifikinesis.soak.Evidence.Episode;
import io.nifikinesis.soak.Findings.Breach;
import io.nifikinesis.soak.Findings.Leg;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Holds the evidence to the promises, leg by leg: the stream against what was sent, and what came out against the
 * stream. It knows a message by its bytes alone, and believes no counter, attribute or checkpoint of the product.
 */
final class Checker {

    /** How long before a crash a message can have been handled, and still be handled again. */
    static final Duration BEFORE_A_CRASH = Duration.ofSeconds(10);

    private final Evidence evidence;
    private final Map<String, Message> byContent;
    private final ListMultimap<Breach, String> breaches = ArrayListMultimap.create();
    private final Multiset<Leg> repeats = EnumMultiset.create(Leg.class);

    private Checker(Evidence evidence) {
        this.evidence = evidence;
        this.byContent = Maps.uniqueIndex(evidence.sent(), Message::content);
    }

    static Findings check(Evidence evidence) {
        return new Checker(evidence).check();
    }

    private Findings check() {
        Map<Message, List<Instant>> stored = sightings(Leg.PUBLISHING, evidence.stored());
        Map<Message, List<Instant>> delivered = sightings(Leg.CONSUMING, evidence.delivered());
        Map<Message, List<Instant>> deadLetters = sightings(Leg.DEAD_LETTERING, evidence.deadLetters());

        for (Message message : evidence.sent()) {
            List<Instant> inStream = stored.getOrDefault(message, List.of());
            count(Leg.PUBLISHING, message, 1, inStream);
            if (message.bad()) {
                count(Leg.DEAD_LETTERING, message, inStream.size(), deadLetters.getOrDefault(message, List.of()));
            } else {
                count(Leg.CONSUMING, message, inStream.size(), delivered.getOrDefault(message, List.of()));
            }
            if ((message.bad() ? delivered : deadLetters).containsKey(message)) {
                report(Breach.MISROUTED, Leg.CONSUMING, message, message.bad() ? "passed as good" : "taken for bad");
            }
        }

        Map<Message, Integer> place = new HashMap<>();
        stored.keySet().forEach(message -> place.put(message, place.size()));
        requireOrder(
                Leg.PUBLISHING,
                stored.keySet().stream()
                        .filter(message -> !evidence.retried().contains(message.content()))
                        .toList(),
                Message::number);
        requireOrder(
                Leg.CONSUMING,
                delivered.keySet().stream().filter(place::containsKey).toList(),
                message -> place.getOrDefault(message, 0));
        return new Findings(breaches, repeats);
    }

    /** When each message was seen, with the messages in the order of their first copies. */
    private Map<Message, List<Instant>> sightings(Leg leg, List<Copy> copies) {
        Map<Message, List<Instant>> times = new LinkedHashMap<>();
        for (Copy copy : copies) {
            Message message = byContent.get(copy.content());
            if (message == null) {
                breaches.put(Breach.CHANGED, "%s: bytes that were never sent, at %s".formatted(leg, copy.at()));
            } else if (copy.key() != null && !copy.key().equals(message.key())) {
                report(Breach.CHANGED, leg, message, "has the key " + copy.key());
            } else {
                times.computeIfAbsent(message, unused -> new ArrayList<>(1)).add(copy.at());
            }
        }
        return times;
    }

    private void count(Leg leg, Message message, int due, List<Instant> seen) {
        if (seen.size() < due) {
            report(Breach.LOST, leg, message, "went in " + due + " times and came out " + seen.size());
        } else if (seen.size() > due) {
            repeats.add(leg, seen.size() - due);
            if (seen.stream().noneMatch(at -> mayRepeat(leg, at, evidence.episodes()))) {
                report(Breach.REPEATED_WITHOUT_CAUSE, leg, message, "came out at " + seen);
            }
        }
    }

    static boolean mayRepeat(Leg leg, Instant at, List<Episode> episodes) {
        return episodes.stream().anyMatch(episode -> !at.isAfter(episode.end()) && excuses(episode, leg, at));
    }

    private static boolean excuses(Episode episode, Leg leg, Instant at) {
        boolean near = !at.isBefore(episode.start().minus(BEFORE_A_CRASH));
        return switch (episode.kind()) {
            case KILL_NODE, FREEZE_NODE -> near;
            // What is stored of a half-sent FlowFile is remembered only while NiFi runs.
            case RESTART_NODE -> near && leg == Leg.PUBLISHING;
            case DROP_REPLIES -> leg != Leg.CONSUMING && !at.isBefore(episode.start());
            default -> false;
        };
    }

    private void requireOrder(Leg leg, List<Message> firstCopies, ToIntFunction<Message> rank) {
        Map<String, Message> latest = new HashMap<>();
        for (Message message : firstCopies) {
            Message before = latest.put(message.key(), message);
            if (before != null && rank.applyAsInt(before) > rank.applyAsInt(message)) {
                report(Breach.OUT_OF_ORDER, leg, message, "came after " + before.number());
            }
        }
    }

    private void report(Breach breach, Leg leg, Message message, String how) {
        breaches.put(breach, leg + ": message " + message.number() + " of " + message.key() + " " + how);
    }
}
