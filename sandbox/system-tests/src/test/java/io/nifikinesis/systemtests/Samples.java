package io.nifikinesis.systemtests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.testkit.LocalStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;

/** Messages for the tests, and ways to compare them. */
final class Samples {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Equal when key and bytes are. */
    record Message(String key, String hex) {
        Message(String key, byte[] data) {
            this(key, HexFormat.of().formatHex(data));
        }

        byte[] data() {
            return HexFormat.of().parseHex(hex);
        }
    }

    private Samples() {}

    static List<String> earthquakes() {
        try {
            return Files.readAllLines(Checkout.earthquakes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One of each kind that is not JSON. The number makes keys, and most payloads, differ between calls. */
    static List<Message> broken(int number) {
        byte[] random = new byte[200];
        new Random(number).nextBytes(random);
        random[0] = (byte) 0xC0;
        return List.of(
                text("cut-off-" + number, "{\"id\":" + number + ",\"place\":\"4km W of Cas"),
                text("first-half-" + number, "{\"id\":" + number + ","),
                text("second-half-" + number, "\"mag\":2.5}"),
                text("garbage-" + number, "{\"id\":" + number + "} and \"then\"\r\n\tsome\\"),
                new Message("latin-1-" + number, "{\"place\":\"Cañón\"}".getBytes(ISO_8859_1)),
                new Message("random-" + number, random),
                text("empty-" + number, ""),
                text("ключ 東京 " + number, "data:;base64,AAAA"));
    }

    static List<Message> contents(LocalStream stream) {
        return stream.records().stream()
                .map(record -> new Message(record.partitionKey(), record.data()))
                .toList();
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Message text(String key, String text) {
        return new Message(key, text.getBytes(UTF_8));
    }
}
