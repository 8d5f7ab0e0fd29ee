package io.nifikinesis.processors;

import static io.nifikinesis.Results.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nifikinesis.ConcurrentTest;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.snowpipe.Faults;
import io.nifikinesis.testkit.snowpipe.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnowpipeDeliveryTest extends SnowpipeTestBase {

    @ConcurrentTest
    void manyFlowFilesShareOneAppendAndSucceedOnlyOnceCommitted() {
        snowpipe.commitDelay(Duration.ofMillis(300));

        publish(IntStream.range(0, 500).mapToObj(SnowpipeTestBase::row).toArray(String[]::new));

        assertThat(stored())
                .isEqualTo(IntStream.range(0, 500).mapToObj(String::valueOf).toList());
        runner.assertAllFlowFilesTransferred("success", 500);
        assertThat(snowpipe.appends()).isEqualTo(1);
        assertThat(runner.getCounterValue("Rows Committed")).isEqualTo(500);
    }

    @ConcurrentTest
    void aTrickleKeepsToTheRateLimit() {
        snowpipe.commitDelay(Duration.ZERO);

        IntStream.range(0, 14).forEach(i -> publish(row(i)));

        assertThat(stored()).hasSize(14);
        assertThat(snowpipe.refusals(429)).isZero();
    }

    static Stream<Named<Consumer<Faults>>> faults() {
        return Stream.of(
                Named.of("lost replies", faults -> faults.dropReplies(2)),
                Named.of("429", faults -> faults.failAppends(2, 429)),
                Named.of("503", faults -> faults.failAppends(2, 503)),
                Named.of("invalidated with rows on their way", faults -> faults.invalidateAfterAppends(2)),
                Named.of("invalidated while idle", Faults::invalidateChannels),
                Named.of("reopened while idle", Faults::reopenChannels),
                Named.of("dropped while idle", Faults::dropChannels),
                Named.of("expired token", Faults::expireTokens));
    }

    @ParameterizedTest
    @MethodSource("faults")
    @Execution(ExecutionMode.CONCURRENT)
    void aPassingFaultLosesAndRepeatsNothing(Consumer<Faults> fault) {
        publish(row("a"));
        fault.accept(snowpipe.faults());

        publish(row("b") + row("c"), row("d"));

        runner.assertAllFlowFilesTransferred("success", 3);
        assertThat(stored()).containsExactly("a", "b", "c", "d");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    @Execution(ExecutionMode.CONCURRENT)
    void underMixedFaultsEachGoodRowIsStoredAndEachBadOneIsInvalid(long seed) {
        Random random = new Random(seed);
        List<Named<Consumer<Faults>>> faults = faults().toList();
        table.reject(row -> row.get("RAW_PAYLOAD").startsWith("bad"));
        List<String> good = new ArrayList<>();
        List<String> bad = new ArrayList<>();
        for (int round = 0; round < 4; round++) {
            random.ints(2, 0, faults.size())
                    .forEach(i -> faults.get(i).getPayload().accept(snowpipe.faults()));
            snowpipe.commitDelay(Duration.ofMillis(random.nextInt(100)));
            for (int i = 0; i < 4; i++) {
                boolean isBad = random.nextInt(6) == 0;
                String payload = (isBad ? "bad-" : "good-") + round + "-" + i;
                (isBad ? bad : good).add(payload);
                runner.enqueue(row(payload));
            }
            publish();
        }

        assertThat(stored()).hasSameElementsAs(good);
        assertThat(contents(runner, "success"))
                .isEqualTo(good.stream().map(SnowpipeTestBase::row).toList());
        assertThat(contents(runner, "invalid"))
                .isEqualTo(bad.stream().map(SnowpipeTestBase::row).toList());
    }

    @ConcurrentTest
    void aLargeFlowFileIsCutIntoAppendsAndResumesInTheMiddle() {
        List<String> payloads =
                IntStream.range(0, 10).mapToObj(i -> noise(700_000, i)).toList();
        snowpipe.faults().dropReplies(1);

        publish(String.join("", payloads.stream().map(SnowpipeTestBase::row).toList()));

        runner.assertAllFlowFilesTransferred("success", 1);
        assertThat(stored().equals(payloads)).isTrue();
        assertThat(snowpipe.appends()).isEqualTo(3);
    }

    @ConcurrentTest
    void rowsThatAnotherClientDiscardedAreSentAgain() {
        runner.setProperty("Channel Insert Timeout", "6 sec");
        snowpipe.commitDelay(Duration.ofHours(1));
        CompletableFuture<Void> publishing = publishUntilAppended(row("a"));

        snowpipe.commitDelay(Duration.ZERO);
        snowpipe.faults().reopenChannels();
        publishing.join();

        runner.assertAllFlowFilesTransferred("success", 1);
        assertThat(stored()).containsExactly("a");
    }

    @ConcurrentTest
    void rowsThatAreNeverCommittedFailAndAreStoredOnceByTheNextTry() {
        runner.setProperty("Channel Insert Timeout", "3 sec");
        publish(row("a"));
        snowpipe.commitDelay(Duration.ofHours(1));
        publish(row("b"));
        assertThat(errorCodes("failure")).containsExactly("NOT_COMMITTED");

        snowpipe.commitDelay(Duration.ZERO);
        runner.enqueue(runner.getFlowFilesForRelationship("failure").getFirst());
        publish();

        assertThat(stored()).containsExactly("a", "b");
        assertThat(errorCodes("success")).containsExactly(null, null);
    }

    @ConcurrentTest
    void anOutageEndsInFailureWithOneBulletin() {
        runner.setProperty("Channel Insert Timeout", "2 sec");
        snowpipe.faults().down(true);

        publish(row("a"), row("b"));

        runner.assertAllFlowFilesTransferred("failure", 2);
        assertThat(runner.getLogger().getErrorMessages()).hasSize(1);
        assertThat(runner.getCounterValue("Rows Failed")).isEqualTo(2);
        assertThat(snowpipe.calls()).isBetween(1, 10);
    }

    @ConcurrentTest
    void aStopWaitsForRowsThatAreOnTheirWay() {
        snowpipe.commitDelay(Duration.ofSeconds(1));
        CompletableFuture<Void> publishing = publishUntilAppended(row("a"));

        ((PublishSnowpipeStreaming) runner.getProcessor()).endWaiting();
        publishing.join();

        runner.assertAllFlowFilesTransferred("success", 1);
    }

    @ConcurrentTest
    void afterAStopNothingNewIsSentEvenOnAnOpenChannel() {
        Table other = snowpipe.createOpenflowTable("OTHER");
        runner.setProperty("Table", "${table:replaceNull('dlq')}");
        runner.enqueue(row("a"), Map.of("table", "other"));
        publish();
        snowpipe.commitDelay(Duration.ofSeconds(2));
        runner.enqueue(row("b"));
        runner.enqueue(row("c"), Map.of("table", "other"));
        CompletableFuture<Void> publishing =
                CompletableFuture.runAsync(() -> Runs.trigger(runner), Thread::startVirtualThread);
        await().pollInterval(Duration.ofMillis(5)).until(() -> snowpipe.appends() > 1);

        ((PublishSnowpipeStreaming) runner.getProcessor()).endWaiting();
        publishing.join();

        assertThat(contents(runner, "success")).containsExactly(row("a"), row("b"));
        assertThat(other.size()).isEqualTo(1);
        runner.assertQueueNotEmpty();
    }

    @ConcurrentTest
    void aStopDoesNotWaitForASilentServiceAndLeavesTheFlowFileQueued() {
        snowpipe.faults().silent(true);
        runner.enqueue(row("a"));
        CompletableFuture<Void> publishing = CompletableFuture.runAsync(runner::run, Thread::startVirtualThread);
        await().until(() -> snowpipe.calls() > 0);

        ((PublishSnowpipeStreaming) runner.getProcessor()).endWaiting();

        assertThat(publishing).succeedsWithin(Duration.ofSeconds(10));
        runner.assertQueueNotEmpty();
        runner.assertTransferCount("failure", 0);
    }

    @ConcurrentTest
    void onlyTheFlowFileWithARejectedRowIsInvalidAndLaterOnesAreNotBlamed() {
        String bad = "{\"raw_payload\":\"secret\",\"failure_timestamp\":\"never\"}";

        publish(row("a"), row("b"), bad, row("c"));
        publish(row("d"));

        assertThat(contents(runner, "invalid")).containsExactly(bad);
        assertThat(errorMessage("invalid")).contains("rejected 1 of 1").doesNotContain("secret");
        runner.assertTransferCount("success", 4);
        assertThat(stored()).containsOnly("a", "b", "c", "d");
        assertThat(runner.getCounterValue("Rows Invalid")).isEqualTo(1);
    }

    @ConcurrentTest
    void aRejectionIsSeenEvenIfTheReplyIsLost() {
        table.reject(row -> true);
        snowpipe.faults().dropReplies(1);

        publish(row("a"));

        assertThat(errorCodes("invalid")).containsExactly("ROWS_REJECTED");
    }

    @ConcurrentTest
    void whatCanNeverBeSentIsInvalidAndNoneOfItIsStored() {
        publish(row("a") + "{secret", row("b") + "7", " \r\n", "\uFEFF[{\n\"raw_payload\": \"c\"}]");

        assertThat(errorCodes("invalid")).containsExactly("UNSENDABLE_ROW", "UNSENDABLE_ROW");
        assertThat(errorMessage("invalid")).startsWith("Row 2").doesNotContain("secret");
        runner.assertTransferCount("empty", 1);
        assertThat(stored()).containsExactly("c");
    }

    @ConcurrentTest
    void aRowNestedTooDeeplyIsInvalidWithTheLimit() {
        publish("{\"a\":".repeat(100_000) + "1" + "}".repeat(100_000));

        assertThat(errorMessage("invalid")).containsPattern("1,?000");
        assertThat(snowpipe.calls()).isZero();
    }

    @ConcurrentTest
    void eachFlowFileGoesToTheTableThatItNames() {
        Table quoted = snowpipe.createOpenflowTable("My T/é");
        runner.setProperty("Table", "${table}");
        for (String name : List.of(" dlq ", "\"My T/é\"", "missing", "a.b")) {
            runner.enqueue(row("a"), Map.of("table", name));
        }

        publish();

        assertThat(List.of(table.size(), quoted.size())).containsExactly(1, 1);
        assertThat(errorCodes("failure")).containsExactly("ERR_PIPE_DOES_NOT_EXIST_OR_NOT_AUTHORIZED");
        assertThat(errorCodes("invalid")).containsExactly("INVALID_NAME");
    }

    @ConcurrentTest
    void anExpressionThatFailsCostsOnlyItsFlowFile() {
        runner.setProperty("Table", "${day:toDate('yyyy-MM-dd'):isNull():ifElse('other', 'dlq')}");
        runner.enqueue(row("bad"), Map.of("day", "secret"));
        runner.enqueue(row("good"), Map.of("day", "2026-06-15"));
        publish();

        assertThat(stored()).containsExactly("good");
        assertThat(errorCodes("invalid")).containsExactly("INVALID_NAME");
        assertThat(errorMessage("invalid")).contains("'Table'").doesNotContain("secret");
    }

    @ConcurrentTest
    void eachNodeHasAChannelOfItsOwnAndKeepsItOverARestart() {
        TestRunner otherNode = withKeyPair(publisher(new PublishSnowpipeStreaming()));
        publish(row("a"));
        Runs.stop(runner);
        publish(row("b"));

        otherNode.enqueue(row("c"));
        otherNode.run();

        assertThat(table.channelNames()).hasSize(2).allMatch(name -> name.startsWith("SHARED-"));
    }

    private CompletableFuture<Void> publishUntilAppended(String content) {
        runner.enqueue(content);
        CompletableFuture<Void> publishing = CompletableFuture.runAsync(runner::run, Thread::startVirtualThread);
        await().pollInterval(Duration.ofMillis(5)).until(() -> snowpipe.appends() > 0);
        return publishing;
    }

    private static String noise(int bytes, long seed) {
        byte[] random = new byte[bytes];
        new Random(seed).nextBytes(random);
        return Base64.getEncoder().encodeToString(random);
    }
}
