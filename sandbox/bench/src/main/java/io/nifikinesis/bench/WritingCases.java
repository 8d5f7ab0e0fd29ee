package io.nifikinesis.bench;

import static io.nifikinesis.bench.Trial.STOCK;

import io.nifikinesis.bench.FedRig.Destination;
import io.nifikinesis.bench.FedRig.Input;
import io.nifikinesis.bench.Trial.Case;
import io.nifikinesis.testkit.LocalFirehose;
import io.nifikinesis.testkit.LocalStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is timed of the processors that write to Kinesis and Firehose, with the service 20 ms away. */
final class WritingCases {
    private static final String STOCK_STREAM = "org.apache.nifi.processors.aws.kinesis.stream.PutKinesisStream";
    private static final String STOCK_FIREHOSE = "org.apache.nifi.processors.aws.kinesis.firehose.PutKinesisFirehose";
    private static final Map<String, String> LINES = Map.of("Input Format", "LINES");
    private static final int SHARDS = 16;
    private static final int LINES_PER_FILE = 10_000;

    private WritingCases() {}

    static List<Trial> all() {
        Case stream = new Case("put-stream", "PutKinesisStream, defaults, 20 ms");
        Case firehose = new Case("put-firehose", "PutKinesisFirehose, defaults, 20 ms");
        Case record = new Case("put-record", "PutKinesisRecord, 10,000 lines a FlowFile, 20 ms");
        return List.of(
                new Trial(stream, STOCK, toStream(STOCK_STREAM, Map.of(), 1)),
                new Trial(stream, "ours", toStream("PutKinesisStream", Map.of(), 1)),
                new Trial(stream, "no-calls", Rounds.of(WritingCases::withoutCalls)),
                new Trial(firehose, STOCK, toFirehose(STOCK_FIREHOSE)),
                new Trial(firehose, "ours", toFirehose("PutKinesisFirehose")),
                new Trial(
                        record,
                        "lines",
                        toStream("PutKinesisRecord", LINES, LINES_PER_FILE).weighingHeap()),
                new Trial(
                        record,
                        "lines-100k",
                        toStream("PutKinesisRecord", LINES, 10 * LINES_PER_FILE).weighingHeap()),
                new Trial(
                        record,
                        "json-keyed",
                        toStream(
                                "PutKinesisRecord",
                                Map.of("Input Format", "JSON", "Partition Key Field", "/id"),
                                LINES_PER_FILE)),
                new Trial(
                        record,
                        "records",
                        toStream("PutKinesisRecord", Map.of("Input Format", "RECORDS"), LINES_PER_FILE)),
                new Trial(
                        record,
                        "kpl",
                        toStream(
                                "PutKinesisRecord",
                                Map.of("Input Format", "LINES", "Aggregation", "KPL"),
                                LINES_PER_FILE)));
    }

    private static Rounds toStream(String type, Map<String, String> settings, int linesPerFlowFile) {
        return Rounds.of((lab, trial) -> {
            LocalStream stream = lab.aws().kinesis().createStream(trial.slug(), SHARDS);
            Map<String, String> properties = new HashMap<>(settings);
            properties.put("Stream Name", stream.name());
            return publisher(lab, trial, type, properties, linesPerFlowFile, expected -> {
                long stored = stream.records().stream()
                        .mapToLong(entry -> Payload.messagesIn(entry.data()))
                        .sum();
                stream.trim();
                Destination.require(expected, stored);
            });
        });
    }

    private static Rounds toFirehose(String type) {
        return Rounds.of((lab, trial) -> {
            LocalFirehose firehose = lab.aws().firehose();
            String name = firehose.createDeliveryStream(trial.slug()).name();
            return publisher(
                    lab, trial, type, Map.of("Amazon Kinesis Firehose Delivery Stream Name", name), 1, expected -> {
                        Destination.require(
                                expected, firehose.deliveryStream(name).recordCount());
                        firehose.deleteDeliveryStream(name);
                        firehose.createDeliveryStream(name);
                    });
        });
    }

    private static Rig publisher(
            Lab lab,
            Trial trial,
            String type,
            Map<String, String> settings,
            int linesPerFlowFile,
            Destination destination)
            throws IOException {
        lab.aws().setLatency(Lab.ROUND_TRIP);
        lab.aws().setQuotas(false);
        Flow flow = new Flow(lab, trial);
        Map<String, String> properties = new HashMap<>(settings);
        properties.putAll(flow.awsProperties());
        if ("RECORDS".equals(settings.get("Input Format"))) {
            properties.putAll(flow.recordProperties());
        }
        Input input = Input.plain(linesPerFlowFile);
        return new FedRig(lab, trial, flow, flow.addContender(type, properties), input, destination);
    }

    private static Rig withoutCalls(Lab lab, Trial trial) throws IOException {
        Flow flow = new Flow(lab, trial);
        return new FedRig(
                lab, trial, flow, flow.addContender("PretendToSend", Map.of()), Input.plain(1), Destination.NONE);
    }
}
