package io.nifikinesis.soak;

import io.nifikinesis.soak.Evidence.Episode;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Disturbs Kinesis and the cluster at the same time. Each has a deck of disturbances, which is shuffled and played
 * through at least once for each consumer type, and again until that type's time is up.
 */
final class Schedule {

    /** With less time for a consumer type, a run is brief: short disturbances, and one kill, in its last turn. */
    private static final Duration FULL_DECK = Duration.ofMinutes(4);

    private static final Set<Disturbance> SLOW =
            Set.of(Disturbance.KILL_NODE, Disturbance.FREEZE_NODE, Disturbance.RESTART_NODE);

    /** After these, the wait for a dead node's leases begins again. */
    private static final Set<Disturbance> PUT_OFF_A_TAKE_OVER =
            Set.of(Disturbance.RESTART_CONSUMER, Disturbance.RESTART_ZOOKEEPER);

    private final Stage stage;
    private final Options options;
    private final PrintStream out;
    private final Random random;
    private final Duration turn;
    private final boolean brief;
    private final Instant began = Instant.now();
    private final List<Episode> episodes = new CopyOnWriteArrayList<>();

    Schedule(Stage stage, Options options, PrintStream out) {
        this.stage = stage;
        this.options = options;
        this.out = out;
        this.random = new Random(options.seed());
        this.turn = options.length().dividedBy(options.consumerTypes().size());
        this.brief = turn.compareTo(FULL_DECK) < 0 && options.only().isEmpty();
    }

    /** Calls {@code afterTurn} when a consumer type has had its time, and the cluster is whole. */
    List<Episode> play(Runnable afterTurn) {
        if (options.plantLoss()) {
            new Chaos(stage, random, brief).plantLoss();
        }
        List<String> types = options.consumerTypes();
        for (int i = 0; i < types.size(); i++) {
            note(types.get(i));
            if (i > 0) {
                stage.setConsumerType(types.get(i));
            }
            playTurn(i, began.plus(turn.multipliedBy(i + 1L)));
            afterTurn.run();
        }
        return List.copyOf(episodes);
    }

    private void playTurn(int index, Instant end) {
        AtomicBoolean over = new AtomicBoolean();
        long kinesisSeed = random.nextLong();
        CompletableFuture<Void> kinesis = CompletableFuture.runAsync(
                () -> playDeck(deck(true), kinesisSeed, over::get), Thread::startVirtualThread);
        try {
            if (brief && index == options.consumerTypes().size() - 1) {
                // A full rest, so that the node has shards to lose.
                new Chaos(stage, random, false).rest();
                cause(Disturbance.KILL_NODE, new Chaos(stage, random, true));
            }
            playDeck(clusterDeck(index), random.nextLong(), () -> Instant.now().isAfter(end));
        } finally {
            over.set(true);
            kinesis.join();
        }
    }

    private void playDeck(List<Disturbance> deck, long seed, BooleanSupplier timeIsUp) {
        Random dice = new Random(seed);
        Chaos chaos = new Chaos(stage, dice, brief);
        List<Disturbance> cards = new ArrayList<>(deck);
        for (int played = 0; played < cards.size() || !timeIsUp.getAsBoolean(); played++) {
            chaos.rest();
            if (cards.isEmpty()) {
                continue;
            }
            if (played % cards.size() == 0) {
                Collections.shuffle(cards, dice);
            }
            cause(cards.get(played % cards.size()), chaos);
        }
    }

    private void cause(Disturbance disturbance, Chaos chaos) {
        note("  " + disturbance);
        Instant start = Instant.now();
        chaos.cause(disturbance);
        episodes.add(new Episode(disturbance, start, Instant.now()));
    }

    private List<Disturbance> deck(boolean kinesis) {
        return Arrays.stream(Disturbance.values())
                .filter(card -> card.hitsKinesis() == kinesis)
                .filter(card -> options.only().isEmpty() || options.only().contains(card))
                .toList();
    }

    private List<Disturbance> clusterDeck(int turnIndex) {
        return deck(false).stream()
                .filter(card -> !brief || !SLOW.contains(card))
                .filter(card -> !brief || turnIndex == 0 || !PUT_OFF_A_TAKE_OVER.contains(card))
                .toList();
    }

    private void note(String what) {
        out.printf(
                "%tT %4d s  %s%n",
                System.currentTimeMillis(),
                Duration.between(began, Instant.now()).toSeconds(),
                what);
    }
}
