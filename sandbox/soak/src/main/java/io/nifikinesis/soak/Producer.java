package io.nifikinesis.soak;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.nifikinesis.realnifi.Feed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Hands the nodes about 2,000 messages a second, as FlowFiles of one key's lines. A key always goes to one node. */
final class Producer implements AutoCloseable {

    static final String KEY_ATTRIBUTE = "key";

    private static final int KEYS = 40;
    private static final int TICK_MILLIS = 15;
    private static final int MOST_LINES = 79;

    private final List<Feed> feeds;
    private final Random random;
    private final List<Message> sent = new ArrayList<>();
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> sending;

    Producer(List<Feed> feeds, long seed) {
        this.feeds = feeds;
        this.random = new Random(seed);
        this.sending = clock.scheduleAtFixedRate(this::sendFlowFile, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** A quarter have one line, which the publisher sends as a plain record, and not as an aggregate. */
    private void sendFlowFile() {
        int keyIndex = random.nextInt(KEYS);
        String key = "key-" + keyIndex;
        int count = random.nextInt(4) == 0 ? 1 : 1 + random.nextInt(MOST_LINES);
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < count; i++) {
            sent.add(Message.numbered(sent.size(), key, random));
            lines.append(sent.getLast().content()).append('\n');
        }
        feeds.get(keyIndex % feeds.size()).send(lines.toString().getBytes(ISO_8859_1), Map.of(KEY_ATTRIBUTE, key));
    }

    /** Stops, and returns all that was sent, in order. */
    List<Message> finish() {
        close();
        if (sending.state() == Future.State.FAILED) {
            throw new IllegalStateException("Cannot feed the nodes", sending.exceptionNow());
        }
        return sent;
    }

    @Override
    public void close() {
        clock.close();
    }
}
