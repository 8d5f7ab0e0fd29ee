package io.nifikinesis.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.soak.Evidence.Copy;
import io.nifikinesis.soak.Evidence.Episode;
import io.nifikinesis.soak.Findings.Breach;
import io.nifikinesis.soak.Findings.Leg;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each test plants one fault in flawless evidence. */
class CheckerTest {

    private static final Instant NOON = Instant.parse("2027-01-01T12:00:00Z");

    private final List<Message> sent = List.of(
            new Message(0, "a", false, "a0"),
            new Message(1, "a", false, "a1"),
            new Message(2, "b", false, "b2"),
            new Message(3, "b", true, "b3"));
    private final List<Copy> stored = copies("a0", "a1", "b2", "b3");
    private final List<Copy> delivered = copies("a0", "a1", "b2");
    private final List<Copy> deadLetters = copies("b3");
    private final Set<String> retried = new HashSet<>();
    private final List<Episode> episodes = new ArrayList<>();

    @Test
    void keysMayOvertakeEachOther() {
        Collections.swap(delivered, 1, 2);

        assertThat(breaches()).isEmpty();
    }

    @Test
    void aMessageThatWasNeverStoredIsLost() {
        stored.removeFirst();
        delivered.removeFirst();

        assertThat(breaches()).containsExactly(Breach.LOST);
    }

    @Test
    void aMessageThatWasNeverDeliveredIsLost() {
        delivered.remove(1);

        assertThat(check().breaches().get(Breach.LOST))
                .singleElement()
                .asString()
                .contains("message 1 of a");
    }

    @Test
    void aMissingDeadLetterIsLost() {
        deadLetters.clear();

        assertThat(breaches()).containsExactly(Breach.LOST);
    }

    @Test
    void aDeadLetterWithOtherBytesIsChanged() {
        deadLetters.set(0, copy("b3 "));

        assertThat(breaches()).contains(Breach.CHANGED);
    }

    @Test
    void aDeadLetterWithAnotherKeyIsChanged() {
        deadLetters.set(0, new Copy("b3", "random", NOON));

        assertThat(breaches()).contains(Breach.CHANGED);
    }

    @Test
    void aGoodNeighbourAmongTheDeadLettersIsMisrouted() {
        deadLetters.add(copy("b2"));

        assertThat(breaches()).containsExactly(Breach.MISROUTED);
    }

    @Test
    void aBadMessageAmongTheDeliveriesIsMisrouted() {
        delivered.add(copy("b3"));

        assertThat(breaches()).containsExactly(Breach.MISROUTED);
    }

    @Test
    void deliveriesMustFollowTheStream() {
        Collections.swap(delivered, 0, 1);

        assertThat(breaches()).containsExactly(Breach.OUT_OF_ORDER);
    }

    @Test
    void theStreamMustFollowWhatWasSentExceptForWhatLeftThroughFailure() {
        Collections.swap(stored, 0, 1);
        Collections.swap(delivered, 0, 1);
        assertThat(breaches()).containsExactly(Breach.OUT_OF_ORDER);

        retried.add("a0");
        assertThat(breaches()).isEmpty();
    }

    @Test
    void onlyACrashNearbyExcusesARepeatedDelivery() {
        delivered.add(copy("a0"));
        happen(Disturbance.RESTART_CONSUMER, -1, 1);
        happen(Disturbance.RESTART_NODE, -1, 1);
        happen(Disturbance.DROP_REPLIES, -1, 1);
        happen(Disturbance.KILL_NODE, -30, -1);
        happen(Disturbance.KILL_NODE, 11, 40);
        assertThat(breaches()).containsExactly(Breach.REPEATED_WITHOUT_CAUSE);

        happen(Disturbance.KILL_NODE, 3, 40);
        assertThat(breaches()).isEmpty();
        assertThat(check().repeats()).containsExactly(Leg.CONSUMING);
    }

    @Test
    void aLostReplyExcusesAMessageThatWasStoredTwiceAndBothCopiesMustComeOut() {
        stored.add(copy("a0"));
        assertThat(breaches()).containsExactlyInAnyOrder(Breach.REPEATED_WITHOUT_CAUSE, Breach.LOST);

        happen(Disturbance.DROP_REPLIES, -1, 1);
        delivered.add(copy("a0"));
        assertThat(breaches()).isEmpty();
        assertThat(check().repeats()).containsExactly(Leg.PUBLISHING);
    }

    @Test
    void growthOfTheHeapOrOfEitherKindOfThreadIsNotFlat() {
        Vitals start = new Vitals(150, 100, 10);

        assertThat(Vitals.areFlat(List.of(start, new Vitals(160, 110, 12)))).isTrue();
        assertThat(List.of(new Vitals(300, 100, 10), new Vitals(150, 200, 10), new Vitals(150, 100, 100)))
                .noneMatch(end -> Vitals.areFlat(List.of(start, end)));
    }

    private void happen(Disturbance kind, int fromSecond, int toSecond) {
        episodes.add(new Episode(kind, NOON.plusSeconds(fromSecond), NOON.plusSeconds(toSecond)));
    }

    private Findings check() {
        return Checker.check(new Evidence(sent, stored, delivered, deadLetters, retried, episodes));
    }

    private Set<Breach> breaches() {
        return check().breaches().keySet();
    }

    private static List<Copy> copies(String... contents) {
        return Stream.of(contents).map(CheckerTest::copy).collect(Collectors.toCollection(ArrayList::new));
    }

    private static Copy copy(String content) {
        return new Copy(content, content.substring(0, 1), NOON);
    }
}
