package io.nifikinesis.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nifikinesis.realnifi.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The kinds of JSON message that the benchmark sends. */
enum Shape {
    /** The USGS's events, of about 715 bytes. */
    EARTHQUAKES,
    /** Five fields in about 100 bytes. */
    SMALL,
    /** About 100 KB of line items. */
    DOCUMENTS,
    /** 200 fields. */
    WIDE,
    /** Objects within objects, 20 deep. */
    DEEP;

    /** The two sets share no message, and their generated messages share no field name. */
    enum InputSet {
        TUNING,
        HELD_OUT
    }

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int DISTINCT = 800;
    private static final int DISTINCT_DOCUMENTS = 100;

    /** Distinct messages, a multiple of 100, the same on every call. */
    List<String> messages(InputSet set) throws IOException {
        Generator generator = new Generator(new Random(set.name().hashCode()));
        return switch (this) {
            case EARTHQUAKES -> {
                List<String> events = Files.readAllLines(Checkout.earthquakes());
                yield set == InputSet.TUNING
                        ? events.subList(0, DISTINCT)
                        : events.subList(events.size() - DISTINCT, events.size());
            }
            case SMALL -> generate(DISTINCT, () -> generator.object(5));
            case DOCUMENTS -> generate(DISTINCT_DOCUMENTS, generator::document);
            case WIDE -> generate(DISTINCT, () -> generator.object(200));
            case DEEP -> generate(DISTINCT, () -> generator.nested(20));
        };
    }

    private static List<String> generate(int count, Supplier<ObjectNode> message) {
        return Stream.generate(message).limit(count).map(ObjectNode::toString).toList();
    }

    private static final class Generator {
        private final Random random;
        private final List<String> names;

        Generator(Random random) {
            this.random = random;
            this.names = Stream.generate(() -> word(6)).distinct().limit(200).toList();
        }

        ObjectNode object(int fields) {
            ObjectNode object = NODES.objectNode();
            for (int i = 0; i < fields; i++) {
                String name = names.get(i);
                switch (i % 5) {
                    case 0 -> object.put(name, random.nextLong(1_700_000_000_000L, 1_800_000_000_000L));
                    case 1 -> object.put(name, word(10) + " " + word(8));
                    case 2 -> object.put(name, random.nextInt(1_000_000) / 100.0);
                    case 3 -> object.put(name, random.nextBoolean());
                    default -> object.put(name, word(6));
                }
            }
            return object;
        }

        ObjectNode document() {
            ObjectNode document = object(5);
            ArrayNode items = document.putArray(names.get(5));
            IntStream.range(0, 500).forEach(unused -> items.add(object(10)));
            return document;
        }

        ObjectNode nested(int depth) {
            ObjectNode object = object(2);
            return depth == 1 ? object : object.set(names.get(depth), nested(depth - 1));
        }

        private String word(int length) {
            return random.ints(length, 'a', 'z' + 1)
                    .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                    .toString();
        }
    }
}
