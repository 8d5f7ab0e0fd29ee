package io.nifikinesis.flows;

import io.nifikinesis.flows.Canvas.Shade;
import org.apache.nifi.flow.VersionedComponent;
import org.apache.nifi.flow.VersionedProcessor;

/** The two routes for dead letters, each as a sink for a flow that exists and as a complete flow. */
final class DeadLetterFlows {
    private static final int SOURCE = -720;

    private DeadLetterFlows() {}

    static Canvas sinkStream() {
        Canvas canvas = new Canvas("sink-stream", "Sends the failures of another flow to a dead-letter stream.");
        canvas.label("title", Shade.TITLE, Sinks.LEFT_EDGE, -130, Sinks.WIDTH, """
                DEAD LETTERS TO A KINESIS STREAM
                Connect ConsumeKinesis's parse.failure to Failed Messages, set the parameters, and start this group.
                It uses your flow's AWSCredentialsProviderControllerService. If you renamed that, choose it in both processors.
                A dead letter has no envelope: its reason and origin are in the provenance event of its sending.""");
        Sinks.stream(canvas, Aws.withEnclosingCredentials(canvas));
        return canvas;
    }

    static Canvas sinkSnowflake() {
        Canvas canvas = new Canvas("sink-snowflake", "Inserts the failures of another flow into a Snowflake table.");
        canvas.label("title", Shade.TITLE, Sinks.LEFT_EDGE, -130, Sinks.WIDTH, """
                DEAD LETTERS TO A SNOWFLAKE TABLE
                Create the table, connect ConsumeKinesis's parse.failure to Failed Messages, set the parameters,
                enable the controller service (not needed with SNOWFLAKE_MANAGED), and start this group.
                Each dead letter is one row, with its payload, its reason and where it came from.""");
        Sinks.snowflake(canvas);
        return canvas;
    }

    static Canvas dlqToStream() {
        Canvas canvas = new Canvas(
                "dlq-to-stream", "Reads a Kinesis stream, and sends the messages that fail to a dead-letter stream.");
        title(canvas, """
                KINESIS, WITH A DEAD-LETTER STREAM
                A message that cannot be parsed goes alone to the DLQ Stream, with its own bytes and key.
                Its reason and origin are in the provenance event of its sending.
                """);
        Aws aws = Aws.withOwnCredentials(canvas);
        source(canvas, aws, Sinks.stream(canvas, aws));
        return canvas;
    }

    static Canvas dlqToSnowflake() {
        Canvas canvas = new Canvas(
                "dlq-to-snowflake",
                "Reads a Kinesis stream, and inserts the messages that fail into a Snowflake table.");
        title(canvas, """
                KINESIS, WITH A DEAD-LETTER TABLE IN SNOWFLAKE
                A message that cannot be parsed becomes one row of the DLQ Table,
                with its whole payload, its reason and its origin.
                """);
        source(canvas, Aws.withOwnCredentials(canvas), Sinks.snowflake(canvas));
        return canvas;
    }

    /** Away from the top left corner, which NiFi's own panels cover. */
    private static void title(Canvas canvas, String text) {
        canvas.label("title", Shade.TITLE, Sinks.LEFT_EDGE, -140, Sinks.WIDTH, text + """
                1. Right-click the canvas, Parameters, and set them.
                2. Connect the port Messages to the rest of your flow.
                3. Right-click, Enable All Controller Services, then Start.""");
    }

    private static void source(Canvas canvas, Aws aws, VersionedComponent sink) {
        // NiFi fills in the second if it is left out, and then shows an imported flow as locally changed.
        Settings oneRecordALine =
                new Settings().set("output-grouping", "output-oneline").set("Allow Scientific Notation", "false");
        VersionedProcessor consumer = canvas.processor(
                "Read source stream",
                "ConsumeKinesis",
                SOURCE,
                Sinks.ENTRANCE,
                aws.stream(Parameter.SOURCE_STREAM)
                        .set("Consumer Type", Parameter.CONSUMER_TYPE)
                        .set("Application Name", Parameter.APPLICATION_NAME)
                        .set("Initial Stream Position", Parameter.INITIAL_POSITION)
                        .set("Payload Decoding", Parameter.PAYLOAD_DECODING)
                        .set("Processing Strategy", Parameter.PROCESSING_STRATEGY)
                        .set("Output Strategy", Parameter.OUTPUT_STRATEGY)
                        .set("Record Reader", canvas.service(Extension.JSON_READER, new Settings()))
                        .set("Record Writer", canvas.service(Extension.JSON_WRITER, oneRecordALine)));
        canvas.connect("Good messages", consumer, canvas.outputPort("Messages", SOURCE, 570), "success");
        canvas.connectDeep("Dead letters", consumer, sink, "parse.failure");
    }
}
