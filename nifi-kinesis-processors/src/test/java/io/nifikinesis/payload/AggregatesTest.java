package io.nifikinesis.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazonaws.kinesis.agg.AggRecord;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.kinesis.retrieval.AggregatorUtil;
import software.amazon.kinesis.retrieval.KinesisClientRecord;

class AggregatesTest {

    @Property(tries = 50, seed = "5")
    void whatAwssAggregatorPacksIsUnpacked(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        AggRecord aggregate = new AggRecord();
        List<Aggregates.Member> sent = new ArrayList<>();
        for (Bytes message : messages(random)) {
            String key = "clé" + random.nextInt(3);
            aggregate.addUserRecord(key, random.nextBoolean() ? null : "42", message.toArray());
            sent.add(new Aggregates.Member(key, message));
        }

        assertThat(Aggregates.unpack(Samples.view(aggregate.toRecordBytes()))).isEqualTo(sent);
    }

    @Property(tries = 50, seed = "6")
    void whatIsPackedIsUnpackedByTheKclAndHasThePredictedSize(@ForAll long seed) {
        List<Bytes> sent = messages(new Random(seed));
        Bytes aggregate = Aggregates.pack("東京", sent);

        List<KinesisClientRecord> read = new AggregatorUtil()
                .deaggregate(List.of(KinesisClientRecord.builder()
                        .data(ByteBuffer.wrap(aggregate.toArray()))
                        .partitionKey("東京")
                        .sequenceNumber("1")
                        .build()));

        assertThat(read).extracting(KinesisClientRecord::partitionKey).containsOnly("東京");
        assertThat(read.stream().map(KinesisClientRecord::data))
                .containsExactlyElementsOf(sent.stream()
                        .map(message -> ByteBuffer.wrap(message.toArray()))
                        .toList());
        assertThat(aggregate.length())
                .isEqualTo(Aggregates.overhead("東京")
                        + sent.stream()
                                .mapToInt(message -> Aggregates.memberSize(message.length()))
                                .sum());
    }

    @Test
    void anAggregateCutAnywhereIsRefused() {
        Bytes whole = Aggregates.pack("k", List.of(Bytes.utf8("one"), Bytes.utf8("two")));

        for (int length = 4; length < whole.length(); length++) {
            Bytes cut = new Bytes(whole.array(), 0, length);
            assertThatThrownBy(() -> Aggregates.unpack(cut)).hasMessageStartingWith("Damaged KPL aggregate");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'', it holds no message",
        "0a016b1a0508011a0178, a message has no partition key",
        "0a016b1a020800, a message has no data",
        "0a016b1a0508001a7f78, cannot be read",
        "0a016b1a0508001a01780c, cannot be read",
        "0a016b1affffffff0f, cannot be read"
    })
    void aGoodChecksumDoesNotExcuseABadMessage(String hex, String reason) throws Exception {
        Bytes aggregate = withChecksum(HexFormat.of().parseHex(hex));

        assertThatThrownBy(() -> Aggregates.unpack(aggregate)).hasMessageContaining(reason);
    }

    @Test
    void membersAreLimited() throws Exception {
        Bytes member = Bytes.utf8("x");

        assertThat(Aggregates.unpack(Aggregates.pack("k", Collections.nCopies(100_000, member))))
                .hasSize(100_000);
        assertThatThrownBy(() -> Aggregates.unpack(Aggregates.pack("k", Collections.nCopies(100_001, member))))
                .hasMessageContaining("limit of 100000");
    }

    @Test
    void aMembersKeyIsNoLongerThanKinesisAllows() throws Exception {
        List<Bytes> one = List.of(Bytes.utf8("x"));

        assertThat(Aggregates.unpack(Aggregates.pack("😀".repeat(256), one))).hasSize(1);
        assertThatThrownBy(() -> Aggregates.unpack(Aggregates.pack("k".repeat(257), one)))
                .hasMessageContaining("256 characters");
    }

    static Bytes withChecksum(byte[] body) throws Exception {
        return Samples.view(ByteBuffer.allocate(body.length + 20)
                .putInt(0xF3899AC2)
                .put(body)
                .put(MessageDigest.getInstance("MD5").digest(body))
                .array());
    }

    private static List<Bytes> messages(Random random) {
        return Stream.generate(() -> {
                    byte[] data = new byte[random.nextInt(1 << random.nextInt(16))];
                    random.nextBytes(data);
                    return Samples.view(data);
                })
                .limit(1 + random.nextInt(20))
                .toList();
    }
}
