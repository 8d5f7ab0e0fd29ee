package io.nifikinesis.shards;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The ledger as NiFi state, readable in NiFi's View State dialog. docs/consuming.md describes the keys. */
public final class LedgerFormat {

    private static final String VERSION = "1";

    private static final String FORMAT = "format";
    private static final String IDENTITY = "identity";
    private static final String STREAM_ARN = "stream.arn";
    private static final String STREAM_CREATED = "stream.created";
    private static final String START = "start.position";
    private static final String SETTING = "start.setting";
    private static final List<String> HEADER = List.of(FORMAT, IDENTITY, STREAM_ARN, STREAM_CREATED, START, SETTING);
    private static final String NODE = "node.";
    private static final String CONSUMER = "consumer.";
    private static final String SHARD = "shardId-";
    private static final String NO_OWNER = "-";

    private LedgerFormat() {}

    public static Map<String, String> write(Ledger ledger) {
        Map<String, String> state = new HashMap<>();
        state.put(FORMAT, VERSION);
        state.put(IDENTITY, ledger.identity());
        state.put(STREAM_ARN, ledger.stream().arn());
        state.put(STREAM_CREATED, ledger.stream().created().toString());
        state.put(START, write(ledger.start()));
        state.put(SETTING, ledger.setting());
        ledger.heartbeats().forEach((node, count) -> state.put(NODE + node, count.toString()));
        ledger.consumers().forEach((name, arn) -> state.put(CONSUMER + name, arn));
        ledger.leases().forEach((shardId, lease) -> state.put(shardId, write(lease)));
        return state;
    }

    private static String write(Lease lease) {
        return write(lease.checkpoint().position()) + " " + lease.checkpoint().asOfMillis() + " "
                + Objects.toString(lease.owner(), NO_OWNER);
    }

    private static String write(Position position) {
        return switch (position) {
            case Position.Oldest oldest -> "oldest";
            case Position.From(long millis) -> "from:" + millis;
            case Position.After(String number) -> "after:" + number;
            case Position.Within(String number, long member) -> "within:" + number + ":" + member;
            case Position.Ended ended -> "ended";
        };
    }

    /** Throws {@link UnusableStateException} unless every entry is understood. */
    public static Ledger read(Map<String, String> state) {
        String key = FORMAT;
        try {
            String version = required(state, FORMAT);
            if (!version.equals(VERSION)) {
                throw new UnusableStateException("""
                        The stored checkpoints have format %s, and this NAR reads format %s. Nothing is read. \
                        Install the NAR that wrote them, or a later one.""".formatted(Ascii.truncate(version, 20, "..."), VERSION));
            }
            for (String name : HEADER) {
                key = name;
                required(state, name);
            }
            key = STREAM_CREATED;
            StreamIdentity stream =
                    new StreamIdentity(required(state, STREAM_ARN), Instant.parse(required(state, STREAM_CREATED)));
            key = START;
            Ledger ledger = new Ledger(
                    required(state, IDENTITY),
                    stream,
                    position(required(state, START)),
                    required(state, SETTING),
                    new TreeMap<>(),
                    new TreeMap<>(),
                    new TreeMap<>());
            for (String name : state.keySet()) {
                key = name;
                readEntry(name, required(state, name), ledger);
            }
            return ledger;
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new UnusableStateException("""
                    The stored checkpoints are damaged at the key '%s'. Nothing is read. Restore NiFi's state from a \
                    backup, or stop the processor and clear its state to begin again at 'Initial Stream Position'.""".formatted(Ascii.truncate(key, 80, "...")), e);
        }
    }

    private static void readEntry(String key, String value, Ledger ledger) {
        if (key.startsWith(SHARD)) {
            ledger.leases().put(key, lease(value));
        } else if (key.startsWith(NODE)) {
            ledger.heartbeats().put(key.substring(NODE.length()), Long.parseLong(value));
        } else if (key.startsWith(CONSUMER)) {
            ledger.consumers().put(key.substring(CONSUMER.length()), value);
        } else {
            checkArgument(HEADER.contains(key), "unknown key");
        }
    }

    private static Lease lease(String value) {
        List<String> parts = Splitter.on(' ').splitToList(value);
        checkArgument(parts.size() == 3, "not a lease");
        return new Lease(
                new Checkpoint(position(parts.get(0)), Long.parseLong(parts.get(1))),
                parts.get(2).equals(NO_OWNER) ? null : parts.get(2));
    }

    private static Position position(String value) {
        List<String> parts = Splitter.on(':').splitToList(value);
        return switch (parts.getFirst() + "/" + (parts.size() - 1)) {
            case "oldest/0" -> Position.OLDEST;
            case "from/1" -> new Position.From(Long.parseLong(parts.get(1)));
            case "after/1" -> new Position.After(digits(parts.get(1)));
            case "within/2" -> new Position.Within(digits(parts.get(1)), Long.parseLong(parts.get(2)));
            case "ended/0" -> Position.ENDED;
            default -> throw new IllegalArgumentException("not a position");
        };
    }

    private static String digits(String text) {
        checkArgument(!text.isEmpty() && CharMatcher.inRange('0', '9').matchesAllOf(text), "not a sequence number");
        return text;
    }

    private static String required(Map<String, String> state, String key) {
        String value = state.get(key);
        if (value == null) {
            throw new IllegalArgumentException("no value");
        }
        return value;
    }
}
