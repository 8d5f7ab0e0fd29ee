package io.nifikinesis.payload;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A message is shown as its sub-sequence number and text; a refusal as "!" and its reason. */
class DecodingTest {

    private final List<String> seen = new ArrayList<>();
    private final List<Bytes> refused = new ArrayList<>();

    @Test
    void membersAreUnpackedFirstAndThenInflated() throws IOException {
        decode(
                Decoding.GZIP,
                record(Aggregates.pack("k", List.of(Samples.gzip("a"), Bytes.utf8("plain"), Samples.gzip("c")))));

        assertThat(seen).containsExactly("0 a", "1 plain", "2 c");
    }

    @Test
    void membersThatWereAlreadyReadAreSkipped() throws IOException {
        decode(
                Decoding.NONE,
                record(Aggregates.pack("k", List.of(Bytes.utf8("a"), Bytes.utf8("b"))))
                        .startingAt(1));
        decode(Decoding.NONE, record(Bytes.utf8("read already")).startingAt(1));
        decode(
                Decoding.NONE,
                record(Aggregates.pack("k", List.of(Bytes.utf8("a")))).startingAt(Long.MAX_VALUE));

        assertThat(seen).containsExactly("1 b");
    }

    @Test
    void logEventsCarryTheirGroupAndStreamAndOtherMessagesAreKept() throws IOException {
        for (Bytes data : List.of(
                Samples.logEnvelope("DATA_MESSAGE", 2),
                Samples.logEnvelope("CONTROL_MESSAGE", 1),
                Bytes.utf8("{\"plain\":1}"),
                Samples.gzip("{\"logEvents\":[]}"))) {
            decode(Decoding.CLOUDWATCH_LOGS, record(data));
        }

        assertThat(seen)
                .containsExactly(
                        "0 {\"logGroup\":\"g\",\"logStream\":\"s\",\"id\":\"0\",\"message\":\"a b\"}",
                        "1 {\"logGroup\":\"g\",\"logStream\":\"s\",\"id\":\"1\",\"message\":\"a b\"}",
                        "control",
                        "0 {\"plain\":1}",
                        "0 {\"logEvents\":[]}");
    }

    @Test
    void aDamagedEnvelopeIsRefusedWhole() throws IOException {
        Bytes envelope = Samples.gzip("{\"messageType\":\"DATA_MESSAGE\",\"logEvents\":[{\"id\":\"1\"},2]}");

        decode(Decoding.CLOUDWATCH_LOGS, record(envelope));

        assertThat(seen).singleElement().asString().startsWith("!Damaged CloudWatch Logs envelope");
        assertThat(refused).containsExactly(envelope);
    }

    @Test
    void anEnvelopeThatWouldGiveTooMuchIsRefusedWhole() throws IOException {
        String wide = "{\"messageType\":\"DATA_MESSAGE\",\"logGroup\":\"%s\",\"logEvents\":[%s{\"id\":1}]}"
                .formatted("g".repeat(1 << 20), "{\"id\":1},".repeat(63));

        decode(Decoding.CLOUDWATCH_LOGS, record(Samples.logEnvelope("DATA_MESSAGE", 100_001)));
        decode(Decoding.CLOUDWATCH_LOGS, record(Samples.gzip(wide)));

        assertThat(seen)
                .satisfiesExactly(
                        line -> assertThat(line).endsWith("limit of 100000 log events"),
                        line -> assertThat(line).endsWith("limit of 64 MiB"));
    }

    @Test
    void concatenatedArchivesAreOneMessage() throws IOException {
        decode(Decoding.GZIP, record(join(Samples.gzip("first "), Samples.gzip("and second"))));

        assertThat(seen).containsExactly("0 first and second");
    }

    @Test
    void anEmptyArchiveIsAnEmptyMessage() throws IOException {
        decode(Decoding.GZIP, record(Samples.gzip("")));
        decode(Decoding.GZIP, record(join(Samples.gzip("text"), Samples.gzip(""))));

        assertThat(seen).containsExactly("0 ", "0 text");
    }

    @Test
    void anArchiveThatIsCutOrFollowedByOtherBytesIsRefusedWhole() throws IOException {
        Bytes archive = Samples.gzip("some text");
        List<Bytes> damaged = new ArrayList<>(List.of(join(archive, Bytes.utf8("more"))));
        for (int length = 2; length < archive.length(); length++) {
            Bytes cut = new Bytes(archive.array(), 0, length);
            damaged.addAll(List.of(cut, join(archive, cut)));
        }

        for (Bytes data : damaged) {
            decode(Decoding.GZIP, record(data));
        }

        assertThat(refused).isEqualTo(damaged);
        assertThat(seen).allMatch(line -> line.startsWith("!Damaged gzip archive"));
    }

    private void decode(Decoding decoding, StreamRecord record) throws IOException {
        decoding.decode(record, new Decoding.Receiver() {
            @Override
            public void accept(Message message) {
                seen.add(message.subSequenceNumber() + " " + Samples.text(message.data()));
            }

            @Override
            public void refuse(Message message, String reason) {
                seen.add("!" + reason);
                refused.add(message.original());
            }

            @Override
            public void skipControlMessage() {
                seen.add("control");
            }
        });
    }

    private static StreamRecord record(Bytes data) {
        return new StreamRecord(Samples.view(data.toArray()), "outer", "1", 0);
    }

    private static Bytes join(Bytes first, Bytes second) {
        return Bytes.of(com.google.common.primitives.Bytes.concat(first.toArray(), second.toArray()));
    }
}
