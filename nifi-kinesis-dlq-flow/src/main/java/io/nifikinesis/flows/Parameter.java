package io.nifikinesis.flows;

import org.apache.nifi.flow.VersionedParameter;
import org.jspecify.annotations.Nullable;

/** All that a user sets. A flow's parameter context holds the ones that its components refer to. */
enum Parameter {
    SOURCE_STREAM("Source Stream", "The name or ARN of the Kinesis stream to read."),
    DLQ_STREAM(
            "DLQ Stream",
            "The name or ARN of the Kinesis stream that holds dead letters. It must exist, and must not be the source stream."),
    TARGET_STREAM(
            "Target Stream", "The name or ARN of the Kinesis stream to replay into, usually the one first read from."),
    REGION("AWS Region", "The Region of the streams, such as eu-west-1.", "us-east-1"),
    ACCESS_KEY("AWS Access Key ID", "Leave it unset when Use Default Credentials is true."),
    SECRET_KEY("AWS Secret Access Key", "Leave it unset when Use Default Credentials is true."),
    DEFAULT_CREDENTIALS(
            "Use Default Credentials",
            "true takes credentials from NiFi's surroundings instead of the two keys: an instance profile, a pod's role, or environment variables with a session token.",
            "false"),
    KINESIS_ENDPOINT("Kinesis Endpoint", "Optional. A URL to use instead of the Region's own, such as a VPC endpoint."),

    PROCESSING_STRATEGY(
            "Processing Strategy",
            "JSON passes each value on exactly as it arrived, one a line. RECORD goes through this flow's JsonTreeReader, which rounds long decimals. FLOW_FILE and LINE_DELIMITED pass on any bytes unchecked.",
            "JSON"),
    OUTPUT_STRATEGY(
            "Output Strategy",
            "USE_VALUE, or INJECT_METADATA or USE_WRAPPER to give each record a kinesisMetadata field with its origin.",
            "USE_VALUE"),
    PAYLOAD_DECODING("Payload Decoding", "NONE, GZIP or CLOUDWATCH_LOGS.", "NONE"),
    INITIAL_POSITION(
            "Initial Stream Position",
            "Where the first run starts: TRIM_HORIZON for the oldest message, or LATEST for new ones only.",
            "TRIM_HORIZON"),
    CONSUMER_TYPE("Consumer Type", "SHARED_THROUGHPUT, or ENHANCED_FAN_OUT, which AWS bills for.", "SHARED_THROUGHPUT"),
    APPLICATION_NAME("Application Name", "Needed only for ENHANCED_FAN_OUT, where it names the registered consumer."),

    REPLAY_START("Replay Start", "Dead letters stored from this time on are replayed. Such as 2026-01-31T08:00:00Z."),
    /** Unset, it would make a replay endless. The placeholder keeps the flow invalid until it is replaced. */
    REPLAY_END(
            "Replay End",
            "Dead letters stored before this time are replayed. It must be in the past, so that a message that fails again is not replayed again. Such as 2026-01-31T12:00:00Z.",
            "set a time in the past"),

    SNOWFLAKE_AUTHENTICATION(
            "Snowflake Authentication",
            "KEY_PAIR, or SNOWFLAKE_MANAGED inside Openflow, which needs no account, user, role or key.",
            "KEY_PAIR"),
    SNOWFLAKE_ACCOUNT("Snowflake Account", "The account identifier, as ORGANIZATION-ACCOUNT."),
    SNOWFLAKE_USER("Snowflake User", "The user who has the private key's public half."),
    SNOWFLAKE_ROLE(
            "Snowflake Role", "Optional. A role that may insert into the table, if the user's default role may not."),
    SNOWFLAKE_KEY("Snowflake Private Key", "The user's RSA key, as PKCS #8 PEM text."),
    SNOWFLAKE_KEY_PASSWORD("Snowflake Private Key Password", "Needed only if the key is encrypted."),
    SNOWFLAKE_ENDPOINT(
            "Snowflake Endpoint", "Optional. A URL to use instead of the account's own, such as a private link."),
    DLQ_DATABASE("DLQ Database", "The database of the dead-letter table."),
    DLQ_SCHEMA("DLQ Schema", "The schema of the dead-letter table."),
    DLQ_TABLE("DLQ Table", "The dead-letter table. It must exist.", "PIPELINE_DLQ");

    private final String title;
    private final String description;
    private final @Nullable String value;

    Parameter(String title, String description) {
        this(title, description, null);
    }

    Parameter(String title, String description, @Nullable String value) {
        this.title = title;
        this.description = description;
        this.value = value;
    }

    boolean isSensitive() {
        return switch (this) {
            case ACCESS_KEY, SECRET_KEY, SNOWFLAKE_KEY, SNOWFLAKE_KEY_PASSWORD -> true;
            default -> false;
        };
    }

    String reference() {
        return "#{" + title + "}";
    }

    VersionedParameter definition() {
        VersionedParameter parameter = new VersionedParameter();
        parameter.setName(title);
        parameter.setDescription(description);
        parameter.setSensitive(isSensitive());
        parameter.setValue(value);
        return parameter;
    }
}
