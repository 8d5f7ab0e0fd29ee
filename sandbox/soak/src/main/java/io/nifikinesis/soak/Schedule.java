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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Disturbs Kinesis and the cluster at the same time. Each has a deck of disturbances, which is shuffled and played
 * through at least once for each consumer type, and again until that type's time is up.
 */
final class Schedule {

    /** With less time for a consumer type, disturbances are short, and the types share the cluster's deck. */
    private static final Duration FULL_DECK = Duration.ofMinutes(4);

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
            playTurn(clusterDeck(i), began.plus(turn.multipliedBy(i + 1L)));
            afterTurn.run();
        }
        return List.copyOf(episodes);
    }

    private void playTurn(List<Disturbance> clusterDeck, Instant end) {
        AtomicBoolean over = new AtomicBoolean();
        long kinesisSeed = random.nextLong();
        CompletableFuture<Void> kinesis = CompletableFuture.runAsync(
                () -> playDeck(deck(true), kinesisSeed, over::get), Thread::startVirtualThread);
        try {
            playDeck(clusterDeck, random.nextLong(), () -> Instant.now().isAfter(end));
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
            Disturbance next = cards.get(played % cards.size());
            note("  " + next);
            Instant start = Instant.now();
            chaos.cause(next);
            episodes.add(new Episode(next, start, Instant.now()));
        }
    }

    private List<Disturbance> deck(boolean kinesis) {
        return Arrays.stream(Disturbance.values())
                .filter(card -> card.hitsKinesis() == kinesis)
                .filter(card -> options.only().isEmpty() || options.only().contains(card))
                .toList();
    }

    /** A kill and its recovery fill a brief turn, so the seed gives it to one type, and the quick ones to the other. */
    private List<Disturbance> clusterDeck(int turnIndex) {
        if (!brief) {
            return deck(false);
        }
        int turns = options.consumerTypes().size();
        return deck(false).stream()
                .filter(card -> card != Disturbance.FREEZE_NODE && card != Disturbance.RESTART_NODE)
                .filter(card -> (options.seed() + (card == Disturbance.KILL_NODE ? 1 : 0)) % turns == turnIndex)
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
