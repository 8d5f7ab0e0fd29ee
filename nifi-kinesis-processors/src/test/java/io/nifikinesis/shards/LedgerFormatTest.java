package io.nifikinesis.shards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerFormatTest {
    private static final String ARN = "arn:aws:kinesis:us-east-1:123456789012:stream/orders";
    private static final StreamIdentity STREAM = new StreamIdentity(ARN, Instant.parse("2026-12-01T10:00:00Z"));

    /** As users have it stored. Every later release must open it. */
    private static final Map<String, String> FORMAT_1 = Map.ofEntries(
            Map.entry("format", "1"),
            Map.entry("identity", "c0ffee"),
            Map.entry("stream.arn", ARN),
            Map.entry("stream.created", "2026-12-01T10:00:00Z"),
            Map.entry("start.position", "from:1796119200000"),
            Map.entry("start.setting", "LATEST"),
            Map.entry("node.0a1b2c3d4e-1", "17"),
            Map.entry("consumer.app", ARN + "/consumer/app:1796119200"),
            Map.entry("shardId-000000000000", "ended 1796119300000 -"),
            Map.entry("shardId-000000000001", "after:4959 1796119400000 0a1b2c3d4e-1"),
            Map.entry("shardId-000000000002", "within:4960:3 0 -"),
            Map.entry("shardId-000000000003", "oldest 0 -"));

    @Test
    void formatOneOpensWhole() {
        Ledger ledger = LedgerFormat.read(FORMAT_1);

        assertThat(ledger.stream()).isEqualTo(STREAM);
        assertThat(ledger.start()).isEqualTo(new Position.From(1796119200000L));
        assertThat(ledger.leases().values())
                .containsExactly(
                        new Lease(new Checkpoint(Position.ENDED, 1796119300000L), null),
                        new Lease(new Checkpoint(new Position.After("4959"), 1796119400000L), "0a1b2c3d4e-1"),
                        new Lease(Checkpoint.at(new Position.Within("4960", 3)), null),
                        new Lease(Checkpoint.at(Position.OLDEST), null));
        assertThat(LedgerFormat.write(ledger)).isEqualTo(FORMAT_1);
    }

    @Test
    void aNewerFormatIsRefusedWithTheRemedy() {
        assertThatThrownBy(() -> LedgerFormat.read(with("format", "2")))
                .isInstanceOf(UnusableStateException.class)
                .hasMessageContainingAll("format 2", "Install the NAR that wrote them");
    }

    @ParameterizedTest
    @CsvSource({
        "shardId-000000000001, after:49x9 0 -",
        "shardId-000000000001, after: 0 -",
        "shardId-000000000001, after:4959",
        "shardId-000000000001, ''",
        "node.0a1b2c3d4e-1, many",
        "stream.created, yesterday",
        "start.position, newest",
        "identity,",
        "format,",
        "surprise, 1"
    })
    void damageIsRefusedAndItsKeyNamed(String key, String value) {
        assertThatThrownBy(() -> LedgerFormat.read(with(key, value)))
                .isInstanceOf(UnusableStateException.class)
                .hasMessageContaining("damaged at the key '" + key + "'");
    }

    @Property(seed = "1", tries = 300)
    void anyLeaseSurvivesTheRoundTrip(@ForAll("leases") Lease lease) {
        Ledger ledger = Ledger.begin(STREAM, lease.checkpoint().position(), "TRIM_HORIZON");
        ledger.leases().put("shardId-000000000007", lease);

        assertThat(LedgerFormat.read(LedgerFormat.write(ledger))).isEqualTo(ledger);
    }

    @Provide
    Arbitrary<Lease> leases() {
        Arbitrary<String> numbers =
                Arbitraries.strings().numeric().ofMinLength(1).ofMaxLength(129);
        Arbitrary<Position> positions = Arbitraries.oneOf(
                Arbitraries.of(Position.OLDEST, Position.ENDED),
                Arbitraries.longs().map(Position.From::new),
                numbers.map(Position.After::new),
                Combinators.combine(numbers, Arbitraries.longs()).as(Position.Within::new));
        return Combinators.combine(
                        positions,
                        Arbitraries.longs(),
                        Arbitraries.just("0a1b2c3d4e-1").injectNull(0.5))
                .as((position, asOf, owner) -> new Lease(new Checkpoint(position, asOf), owner));
    }

    @Test
    void fourThousandShardsFitZooKeeperEvenWithTheLongestSequenceNumbers() {
        Ledger ledger = Ledger.begin(STREAM, Position.OLDEST, "TRIM_HORIZON");
        Lease lease = new Lease(new Checkpoint(new Position.After("9".repeat(129)), 1796119400000L), "0a1b2c3d4e-1000");
        for (int i = 0; i < 4000; i++) {
            ledger.leases().put("shardId-%012d".formatted(i), lease);
        }

        // NiFi adds a flag and a two-byte length to each key and value.
        assertThat(LedgerFormat.write(ledger).entrySet().stream()
                        .mapToInt(entry ->
                                entry.getKey().length() + entry.getValue().length() + 6)
                        .sum())
                .isLessThan(1_048_575);
    }

    private static Map<String, String> with(String key, String value) {
        Map<String, String> state = new HashMap<>(FORMAT_1);
        state.compute(key, (name, old) -> value);
        return state;
    }
}
