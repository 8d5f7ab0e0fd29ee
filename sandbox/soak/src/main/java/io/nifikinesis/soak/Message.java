package io.nifikinesis.soak;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Random;

/** What the soak sends. The content has one character for each byte, so that any bytes can be compared. */
record Message(int number, String key, boolean bad, String content) {

    /** In every message, and so in no log. */
    static final String MARK = "soakpayload";

    private static final String TEXT = content((MARK + " ключ 鍵 🔑").getBytes(UTF_8));

    /** One in a hundred is bad. A good one has a number that no double holds, and nothing that JSON may drop. */
    static Message numbered(int number, String key, Random random) {
        String head = "{\"n\":" + number + ",\"amount\":0.1000000000000000055511151231257827,\"text\":";
        String good = head + "\"" + TEXT + "-".repeat(random.nextInt(100)) + "\"}";
        if (random.nextInt(100) > 0) {
            return new Message(number, key, false, good);
        }
        String bad = switch (random.nextInt(4)) {
            case 0 -> good.substring(0, good.length() - 2);
            case 1 -> head + MARK + "}";
            case 2 -> good + " " + MARK;
            default -> head + "\"" + MARK + content(new byte[] {0, (byte) 0xc3, (byte) 0xff}) + "\"}";
        };
        return new Message(number, key, true, bad);
    }

    static String content(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }
}
