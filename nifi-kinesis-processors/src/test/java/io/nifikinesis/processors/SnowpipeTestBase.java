package io.nifikinesis.processors;

import io.nifikinesis.Results;
import io.nifikinesis.testkit.Runs;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import io.nifikinesis.testkit.snowpipe.PrivateKeyStub;
import io.nifikinesis.testkit.snowpipe.Table;
import java.util.List;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.AfterEach;

/** A local Snowpipe service with a dead-letter table, and a publisher aimed at it. */
abstract class SnowpipeTestBase {
    final LocalSnowpipe snowpipe = LocalSnowpipe.start();
    final Table table = snowpipe.createDeadLetterTable("DLQ");
    final TestRunner runner = withKeyPair(publisher(new PublishSnowpipeStreaming()));

    @AfterEach
    void stop() {
        Runs.stop(runner);
        snowpipe.close();
    }

    final TestRunner publisher(PublishSnowpipeStreaming processor) {
        TestRunner publisher = TestRunners.newTestRunner(processor);
        publisher.setProperty("Database", LocalSnowpipe.DATABASE);
        publisher.setProperty("Schema", LocalSnowpipe.SCHEMA);
        publisher.setProperty("Table", "dlq");
        publisher.setProperty("Endpoint Override URL", snowpipe.endpoint());
        return publisher;
    }

    final TestRunner withKeyPair(TestRunner publisher) {
        publisher.setProperty("Account", LocalSnowpipe.ACCOUNT);
        publisher.setProperty("User", LocalSnowpipe.USER);
        Runs.addService(publisher, "Private Key Service", new PrivateKeyStub(snowpipe.privateKey()));
        return publisher;
    }

    static String row(Object payload) {
        return "{\"raw_payload\":\"" + payload + "\"}\n";
    }

    /** Queues a FlowFile for each content, and runs until all have left. */
    final void publish(String... contents) {
        for (String content : contents) {
            runner.enqueue(content);
        }
        Runs.until(runner, runner::isQueueEmpty);
    }

    final List<String> stored() {
        return table.rows().stream().map(row -> row.get("RAW_PAYLOAD")).toList();
    }

    final List<String> errorCodes(String relationship) {
        return Results.attribute(runner, relationship, "snowpipe.error.code");
    }

    final String errorMessage(String relationship) {
        return Results.attribute(runner, relationship, "snowpipe.error.message").getFirst();
    }
}
