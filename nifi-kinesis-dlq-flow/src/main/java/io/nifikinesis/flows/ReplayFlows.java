package io.nifikinesis.flows;

import io.nifikinesis.flows.Canvas.Shade;
import org.apache.nifi.flow.VersionedComponent;
import org.apache.nifi.flow.VersionedProcessor;

/** The ways back from either route. Each runs from left to right: fetch, repair, send. */
final class ReplayFlows {
    private static final int ROW = 330;
    private static final int REPAIR = 480;
    private static final int TARGET = 960;
    private static final int LEFT_EDGE = -200;
    private static final int WIDTH = 1360;

    private ReplayFlows() {}

    static Canvas fromStream() {
        Canvas canvas = new Canvas(
                "replay-from-stream", "Sends the dead letters of a span of time from their stream to a target stream.");
        canvas.label("title", Shade.TITLE, LEFT_EDGE, -20, WIDTH, """
                REPLAY FROM THE DEAD-LETTER STREAM
                Each dead letter stored between Replay Start and Replay End goes to the Target Stream, with its own bytes and key.
                Replay End must be in the past. A message that fails again is then stored after it, and this replay leaves it alone.

                1. Right-click the canvas, Parameters, and set them.
                2. Right-click, Enable All Controller Services, then Start.
                3. The replay has finished when 'Read dead letters' shows a bulletin that says so and the queues are empty.
                To go on from there, raise Replay End. To replay another span, stop 'Read dead letters' and clear its state first.""");
        Aws aws = Aws.withOwnCredentials(canvas);
        VersionedProcessor consumer = canvas.processor(
                "Read dead letters",
                "ConsumeKinesis",
                0,
                ROW,
                aws.stream(Parameter.DLQ_STREAM)
                        .set("Processing Strategy", "FLOW_FILE")
                        .set("Initial Stream Position", "AT_TIMESTAMP")
                        .set("Stream Position Timestamp", Parameter.REPLAY_START)
                        .set("Stream End Timestamp", Parameter.REPLAY_END)
                        .set("Allow Future End", "false"));
        // The consumer reports reaching its end time at this level.
        consumer.setBulletinLevel("INFO");
        // A damaged KPL aggregate is a parse failure even here, and is replayed as it is, like the rest.
        canvas.connect("Dead letters", consumer, repairAndSend(canvas, aws), "success", "parse.failure");
        return canvas;
    }

    static Canvas fromTable() {
        Canvas canvas = new Canvas("replay-from-table", "Sends rows of the dead-letter table to a target stream.");
        canvas.label("title", Shade.TITLE, LEFT_EDGE, -135, WIDTH, """
                REPLAY FROM THE DEAD-LETTER TABLE
                Each row that you send to the port Rows goes to the Target Stream, with its original bytes and key.
                A message that fails again becomes a new row, which this replay never sees.

                1. Right-click the canvas, Parameters, and set them.
                2. Right-click, Enable All Controller Services, then Start.
                3. Export the rows as JSON, and send the file to the port. For CSV or Avro, give 'Unwrap rows' another Record Reader.
                A FlowFile with a row that cannot be unwrapped waits whole in 'Parked rows', and none of it is replayed.""");
        Settings reader = new Settings().set("Max String Length", "128 MB");
        VersionedProcessor unwrap = canvas.processor(
                "Unwrap rows",
                "UnwrapDeadLetter",
                0,
                ROW,
                new Settings().set("Record Reader", canvas.service(Extension.JSON_READER, reader)));
        canvas.connect("Rows", canvas.inputPort("Rows", 0, 90), unwrap);
        canvas.connectDeep("Parked rows", unwrap, canvas.funnel("Parked rows", 0, 570), "failure");
        canvas.connect("Dead letters", unwrap, repairAndSend(canvas, Aws.withOwnCredentials(canvas)), "success");
        return canvas;
    }

    /** Returns the place for a repair step. */
    private static VersionedComponent repairAndSend(Canvas canvas, Aws aws) {
        VersionedComponent repair = canvas.funnel("repair", REPAIR, ROW);
        canvas.label("repair", Shade.NOTE, REPAIR - 220, ROW - 150, 440, """
                REPAIR HERE
                If the messages were at fault, put a processor that
                mends them in place of this funnel. Each FlowFile is
                one message; its key is in aws.kinesis.partition.key.""");
        VersionedProcessor publisher = canvas.processor(
                "Send to target stream",
                "PutKinesisStream",
                TARGET,
                ROW,
                aws.streamWithOriginalKeys(Parameter.TARGET_STREAM));
        ParkingLot.retryFailures(publisher);
        canvas.connect("To replay", repair, publisher);
        ParkingLot.behind(canvas, publisher, "Parked messages", TARGET, 570, "success");
        ParkingLot.explain(canvas, LEFT_EDGE, 610, WIDTH, """
                A message waits here after 4 tries in 7 minutes, or at once if it can never be sent.
                """);
        return repair;
    }
}
