package io.nifikinesis.bench;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.nifikinesis.bench.FedRig.Destination;
import io.nifikinesis.bench.FedRig.Input;
import io.nifikinesis.bench.Trial.Case;
import io.nifikinesis.realnifi.StandIns;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import io.nifikinesis.testkit.snowpipe.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** What is timed of the way to a dead-letter table and back. */
final class DeadLetterCases {
    private static final String REASON = "Invalid JSON at byte 357: it is cut off before the value ends";
    private static final int ROWS_PER_FILE = 1_000;
    /** The local table keeps every row. */
    private static final int ROWS_PER_ROUND = 30_000;

    private DeadLetterCases() {}

    static List<Trial> all() {
        return List.of(
                new Trial(
                        new Case("wrap", "WrapDeadLetter, a FlowFile a message"),
                        "ours",
                        Rounds.of(DeadLetterCases::wrap)),
                new Trial(
                        new Case("unwrap", "UnwrapDeadLetter, 1,000 rows a FlowFile"),
                        "ours",
                        Rounds.of(DeadLetterCases::unwrap)),
                new Trial(
                        new Case("snowpipe", "PublishSnowpipeStreaming, 1,000 rows a FlowFile"),
                        "ours",
                        Rounds.of(DeadLetterCases::publish).sized(ROWS_PER_ROUND)));
    }

    private static Rig wrap(Lab lab, Trial trial) throws IOException {
        Flow flow = new Flow(lab, trial);
        Input input = new Input(1, UnaryOperator.identity(), Map.of("record.error.message", REASON));
        return new FedRig(lab, trial, flow, flow.addContender("WrapDeadLetter", Map.of()), input, Destination.NONE);
    }

    private static Rig unwrap(Lab lab, Trial trial) throws IOException {
        Flow flow = new Flow(lab, trial);
        Map<String, String> properties = Map.of("Record Reader", flow.addReader());
        return new FedRig(
                lab, trial, flow, flow.addContender("UnwrapDeadLetter", properties), rows(), Destination.NONE);
    }

    private static Rig publish(Lab lab, Trial trial) throws IOException {
        LocalSnowpipe snowpipe = lab.snowpipe();
        Table table = snowpipe.createOpenflowTable("BENCH");
        Flow flow = new Flow(lab, trial);
        Map<String, String> properties = Map.of(
                "Account", LocalSnowpipe.ACCOUNT,
                "User", LocalSnowpipe.USER,
                "Database", LocalSnowpipe.DATABASE,
                "Schema", LocalSnowpipe.SCHEMA,
                "Table", "BENCH",
                "Endpoint Override URL", snowpipe.endpoint(),
                "Private Key Service",
                        flow.group()
                                .addService(StandIns.PRIVATE_KEY_SERVICE, Map.of("key", snowpipe.privateKeyPem()))
                                .id());
        AtomicLong counted = new AtomicLong();
        return new FedRig(
                lab,
                trial,
                flow,
                flow.addContender("PublishSnowpipeStreaming", properties),
                rows(),
                expected -> Destination.require(counted.addAndGet(expected), table.size()));
    }

    private static Input rows() {
        return new Input(
                ROWS_PER_FILE,
                message -> JsonNodeFactory.instance
                        .objectNode()
                        .put("error_message", REASON)
                        .put("failure_timestamp", "2026-01-01 00:00:00.000")
                        .put("raw_payload", message)
                        .toString(),
                Map.of());
    }
}
