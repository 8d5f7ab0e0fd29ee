package io.nifikinesis.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The KCL checks lineage, hash ranges, sequence numbers and end-of-shard replies, and stops on what it finds wrong. */
class KclTest {
    @AutoClose
    private final LocalAws aws = LocalAws.start();

    @Test
    void theKclFollowsAKeyThroughASplit() {
        LocalStream stream = aws.kinesis().createStream("events", 1);
        stream.put("k", "before");
        List<String> children = stream.split(stream.shardIdFor("k"));
        stream.put("k", "after");

        try (Kcl kcl = Kcl.start(aws, "events")) {
            await().atMost(Duration.ofSeconds(30)).until(() -> kcl.records().size() >= 2);

            assertThat(kcl.records()).extracting(StoredRecord::text).containsExactly("before", "after");
            assertThat(kcl.records().getLast().shardId()).isIn(children);
        }
    }
}
