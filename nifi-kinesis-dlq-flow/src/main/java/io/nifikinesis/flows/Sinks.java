package io.nifikinesis.flows;

import io.nifikinesis.flows.Canvas.Shade;
import org.apache.nifi.flow.VersionedComponent;
import org.apache.nifi.flow.VersionedPort;
import org.apache.nifi.flow.VersionedProcessor;

/** The two places for dead letters. Each is drawn in two columns: single messages, and FlowFiles of many records. */
final class Sinks {
    static final int LEFT_EDGE = -200;
    static final int WIDTH = 920;
    /** The height at which parse failures come in from the left. */
    static final int ENTRANCE = 330;

    private static final int MESSAGES = 0;
    private static final int RECORDS = 520;
    private static final int PORTS = 110;

    private Sinks() {}

    /** Returns what takes single messages. */
    static VersionedComponent stream(Canvas canvas, Aws aws) {
        VersionedProcessor messages = canvas.processor(
                "Send dead letters",
                "PutKinesisStream",
                MESSAGES,
                ENTRANCE,
                aws.streamWithOriginalKeys(Parameter.DLQ_STREAM)
                        .set("Ordering", "NONE")
                        .set("Fallback Reason", fallbackReason("Failed Messages")));
        ParkingLot.retryFailures(messages);
        // NiFi's retry would send the whole FlowFile again, so this one relies on its own Retry Timeout.
        VersionedProcessor records = canvas.processor(
                "Send failed records",
                "PutKinesisRecord",
                RECORDS,
                ENTRANCE,
                aws.stream(Parameter.DLQ_STREAM)
                        .set("Input Format", "JSON")
                        .set("Partition Key Field", "/kinesisMetadata/partitionKey")
                        .set("Ordering", "NONE")
                        .set("Fallback Reason", fallbackReason("Failed Records")));
        ports(canvas, messages, records);

        ParkingLot.behind(canvas, messages, "Parked messages", MESSAGES, 570, "success");
        ParkingLot.behind(canvas, records, "Parked records", RECORDS, 570, "success");
        ParkingLot.explain(canvas, LEFT_EDGE, 610, WIDTH, """
                A message waits here after 4 tries in 7 minutes, and a record after 30 seconds of tries.
                What can never be sent comes here at once.
                """);
        return messages;
    }

    /** Returns what takes single messages. */
    static VersionedComponent snowflake(Canvas canvas) {
        VersionedComponent raw = canvas.funnel("RAW", MESSAGES, ENTRANCE);
        VersionedComponent json = canvas.funnel("JSON", RECORDS, ENTRANCE);
        ports(canvas, raw, json);
        canvas.label("RAW", Shade.NOTE, MESSAGES + 36, ENTRANCE - 18, 56, "RAW");
        canvas.label("JSON", Shade.NOTE, RECORDS + 36, ENTRANCE - 18, 60, "JSON");

        VersionedProcessor wrapMessages = wrap(canvas, "Wrap messages", MESSAGES, "RAW", "Failed Messages");
        VersionedProcessor wrapRecords = wrap(canvas, "Wrap records", RECORDS, "RECORDS", "Failed Records");
        canvas.connectDeep("Messages to wrap", raw, wrapMessages);
        canvas.connectDeep("Records to wrap", json, wrapRecords);

        int middle = (MESSAGES + RECORDS) / 2;
        VersionedProcessor publisher =
                canvas.processor("Insert dead letters", "PublishSnowpipeStreaming", middle, 820, table(canvas));
        ParkingLot.retryFailures(publisher);
        canvas.connectDeep("Message rows", wrapMessages, publisher, "success");
        canvas.connectDeep("Record rows", wrapRecords, publisher, "success");

        ParkingLot.behind(canvas, publisher, "Parked rows", middle - 520, 820, "success", "empty");
        canvas.connectDeep(
                "Parked messages", wrapMessages, canvas.funnel("Parked messages", MESSAGES - 490, 540), "failure");
        canvas.connectDeep(
                "Parked records", wrapRecords, canvas.funnel("Parked records", RECORDS + 490, 540), "failure");
        ParkingLot.explain(canvas, LEFT_EDGE, 905, WIDTH, """
                Rows wait in 'Parked rows' after 4 tries in 7 minutes, or at once if Snowflake can never take them.
                What cannot be made into rows waits in 'Parked messages' or 'Parked records'.
                """);
        return raw;
    }

    private static void ports(Canvas canvas, VersionedComponent forMessages, VersionedComponent forRecords) {
        VersionedPort messages = canvas.inputPort("Failed Messages", MESSAGES, PORTS);
        canvas.label("messages port", Shade.NOTE, LEFT_EDGE, 0, 400, """
                For a FlowFile that is one failed message.
                It is kept byte for byte, with its partition key.
                A port that you leave unconnected does no harm.""");
        canvas.connectDeep("Failed messages", messages, forMessages);

        VersionedPort records = canvas.inputPort("Failed Records", RECORDS, PORTS);
        canvas.label("records port", Shade.NOTE, RECORDS + LEFT_EDGE, 0, 400, """
                For a FlowFile of JSON records, as lines or an
                array, that failed further down. Each becomes
                one dead letter, with no value changed.""");
        canvas.connectDeep("Failed records", records, forRecords);
    }

    private static VersionedProcessor wrap(Canvas canvas, String name, int x, String payloadType, String port) {
        return canvas.processor(
                name,
                "WrapDeadLetter",
                x,
                540,
                new Settings().set("Payload Type", payloadType).set("Fallback Reason", fallbackReason(port)));
    }

    private static String fallbackReason(String port) {
        return "Sent to the port " + port + " with no record.error.message";
    }

    private static Settings table(Canvas canvas) {
        Settings key = new Settings()
                .set("key", Parameter.SNOWFLAKE_KEY)
                .set("key-password", Parameter.SNOWFLAKE_KEY_PASSWORD);
        return new Settings()
                .set("Authentication Strategy", Parameter.SNOWFLAKE_AUTHENTICATION)
                .set("Account", Parameter.SNOWFLAKE_ACCOUNT)
                .set("User", Parameter.SNOWFLAKE_USER)
                .set("Role", Parameter.SNOWFLAKE_ROLE)
                .set("Private Key Service", canvas.service(Extension.PRIVATE_KEY, key))
                .set("Database", Parameter.DLQ_DATABASE)
                .set("Schema", Parameter.DLQ_SCHEMA)
                .set("Table", Parameter.DLQ_TABLE)
                .set("Endpoint Override URL", Parameter.SNOWFLAKE_ENDPOINT);
    }
}
