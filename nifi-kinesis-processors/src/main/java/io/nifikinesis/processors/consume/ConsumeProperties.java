package io.nifikinesis.processors.consume;

import static io.nifikinesis.processors.PropertyValues.is;

import io.nifikinesis.aws.Pasted;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.fetch.BatchLimits;
import io.nifikinesis.fetch.FanOutConsumer;
import io.nifikinesis.fetch.ReadSettings;
import io.nifikinesis.processors.AwsProperties;
import io.nifikinesis.processors.Validators;
import io.nifikinesis.processors.output.OutputProperties;
import io.nifikinesis.shards.CheckpointImport;
import io.nifikinesis.shards.Start;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.processor.DataUnit;
import org.apache.nifi.processor.util.StandardValidators;
import org.jspecify.annotations.Nullable;

/** The properties that say what ConsumeKinesis reads, and how. */
public final class ConsumeProperties {

    private static final AllowableValue POLLING = new AllowableValue(
            "SHARED_THROUGHPUT",
            "Shared Throughput",
            "Polls, sharing 2 MiB a second per shard with the stream's other pollers.");
    private static final AllowableValue FAN_OUT = new AllowableValue(
            "ENHANCED_FAN_OUT",
            "Enhanced Fan-Out",
            "Kinesis pushes 2 MiB a second per shard to this consumer alone. AWS bills it extra.");
    private static final AllowableValue TRIM_HORIZON =
            new AllowableValue("TRIM_HORIZON", "Trim Horizon", "The oldest message that the stream still has.");
    private static final AllowableValue LATEST =
            new AllowableValue("LATEST", "Latest", "The messages that arrive from the processor's first start on.");
    private static final AllowableValue AT_TIMESTAMP =
            new AllowableValue("AT_TIMESTAMP", "At Timestamp", "The messages from 'Stream Position Timestamp' on.");
    private static final AllowableValue NO_IMPORT =
            new AllowableValue("NONE", "None", "Begins at 'Initial Stream Position'.");
    private static final AllowableValue KCL = new AllowableValue(
            CheckpointImport.Source.KCL.name(),
            "KCL",
            "A Kinesis Client Library lease table, as of ConsumeKinesisStream, or ConsumeKinesis in NiFi 2.7 and 2.8.");
    private static final AllowableValue STOCK_NIFI = new AllowableValue(
            CheckpointImport.Source.STOCK_NIFI.name(),
            "Stock NiFi",
            "The checkpoint table of NiFi's own ConsumeKinesis, from NiFi 2.9 on.");

    private static final String TIME_FORMATS =
            " ISO 8601, such as 2027-01-31T09:30:00Z (UTC unless it has an offset), or epoch milliseconds.";
    private static final long MIB = 1024 * 1024;

    static final PropertyDescriptor STREAM = new PropertyDescriptor.Builder()
            .name("Stream Name")
            .description("The stream's name, or its ARN, which can be in another account.")
            .addValidator(Validators.parsedBy(StreamRef::parse))
            .required(true)
            .build();

    static final PropertyDescriptor CONSUMER_TYPE = new PropertyDescriptor.Builder()
            .name("Consumer Type")
            .description("How messages are fetched. Changing it keeps the position.")
            .allowableValues(POLLING, FAN_OUT)
            .defaultValue(POLLING.getValue())
            .required(true)
            .build();

    static final PropertyDescriptor APPLICATION = new PropertyDescriptor.Builder()
            .name("Application Name")
            .description("""
                    The name of the fan-out consumer, which is registered if the stream has none of that name; or the \
                    ARN of a registered one. Each processor needs its own.""")
            .dependsOn(CONSUMER_TYPE, FAN_OUT)
            .addValidator(Validators.parsedBy(FanOutConsumer::parse))
            .required(true)
            .build();

    static final PropertyDescriptor IMPORT_FROM = new PropertyDescriptor.Builder()
            .name("Import Checkpoints From")
            .description("""
                    Takes over another consumer's position, while no checkpoints are stored. Stop that consumer first. \
                    Its DynamoDB table is read and never written.""")
            .allowableValues(NO_IMPORT, KCL, STOCK_NIFI)
            .defaultValue(NO_IMPORT.getValue())
            .required(true)
            .build();

    static final PropertyDescriptor IMPORT_TABLE = new PropertyDescriptor.Builder()
            .name("Import Table Name")
            .description("The other consumer's DynamoDB table, which is usually named after its application.")
            .dependsOn(IMPORT_FROM, KCL, STOCK_NIFI)
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .required(true)
            .build();

    static final PropertyDescriptor INITIAL_POSITION = new PropertyDescriptor.Builder()
            .name("Initial Stream Position")
            .description(
                    "Where reading begins while no checkpoints are stored. To rewind, stop the processor and clear its state.")
            .dependsOn(IMPORT_FROM, NO_IMPORT)
            .allowableValues(TRIM_HORIZON, LATEST, AT_TIMESTAMP)
            .defaultValue(TRIM_HORIZON.getValue())
            .required(true)
            .build();

    static final PropertyDescriptor START_TIME = new PropertyDescriptor.Builder()
            .name("Stream Position Timestamp")
            .description("The arrival time at which reading begins." + TIME_FORMATS)
            .dependsOn(INITIAL_POSITION, AT_TIMESTAMP)
            .addValidator(Validators.parsedBy(ConsumeProperties::startTime))
            .required(true)
            .build();

    static final PropertyDescriptor END_TIME = new PropertyDescriptor.Builder()
            .name("Stream End Timestamp")
            .description("""
                    Each shard pauses at its first message from this time on, and an INFO bulletin says when all have. \
                    Raising or removing the time resumes.""" + TIME_FORMATS)
            .addValidator(Validators.parsedBy(Timestamps::parse))
            .build();

    static final PropertyDescriptor FUTURE_END = new PropertyDescriptor.Builder()
            .name("Allow Future End")
            .description("""
                    With false, the processor is invalid until 'Stream End Timestamp' has passed. A replay needs this, \
                    or it would read the messages that fail again, over and over.""")
            .dependsOn(END_TIME)
            .allowableValues("true", "false")
            .defaultValue("true")
            .required(true)
            .build();

    static final PropertyDescriptor RECORDS_PER_REQUEST = new PropertyDescriptor.Builder()
            .name("Max Records Per Request")
            .description(
                    "The most records that one poll asks for. A shard allows 5 polls a second, so a low value limits throughput.")
            .dependsOn(CONSUMER_TYPE, POLLING)
            .defaultValue("10000")
            .addValidator(StandardValidators.createLongValidator(1, 10_000, true))
            .required(true)
            .build();

    static final PropertyDescriptor BATCH_DURATION = new PropertyDescriptor.Builder()
            .name("Max Batch Duration")
            .description(
                    "The longest that messages wait to fill a batch. A batch is committed at once when its shard is caught up.")
            .defaultValue("5 sec")
            .addValidator(StandardValidators.TIME_PERIOD_VALIDATOR)
            .required(true)
            .build();

    static final PropertyDescriptor BATCH_SIZE = new PropertyDescriptor.Builder()
            .name("Max Batch Size")
            .description(
                    "The most data of one shard that is committed at a time, before decoding. A larger message goes alone.")
            .defaultValue("10 MB")
            .addValidator(StandardValidators.createDataSizeBoundsValidator(1, 1024 * MIB))
            .required(true)
            .build();

    static final PropertyDescriptor BUFFER_SIZE = new PropertyDescriptor.Builder()
            .name("Max Buffered Data")
            .description(
                    "The heap that fetched messages may take on each node, for all shards together. One reply can exceed it.")
            .defaultValue("128 MB")
            .addValidator(StandardValidators.createDataSizeBoundsValidator(MIB, 1024 * 1024 * MIB))
            .required(true)
            .build();

    static final PropertyDescriptor LAG_THRESHOLD = new PropertyDescriptor.Builder()
            .name("Lag Warning Threshold")
            .description("A shard that is further behind than this raises a bulletin, also under back pressure.")
            .defaultValue("5 min")
            .addValidator(StandardValidators.createTimePeriodValidator(1, TimeUnit.SECONDS, 365, TimeUnit.DAYS))
            .required(true)
            .build();

    public static final List<PropertyDescriptor> ALL = Stream.of(
                    List.of(STREAM),
                    AwsProperties.ACCOUNT,
                    List.of(CONSUMER_TYPE, APPLICATION),
                    OutputProperties.ALL,
                    List.of(IMPORT_FROM, IMPORT_TABLE, INITIAL_POSITION, START_TIME, END_TIME, FUTURE_END),
                    List.of(RECORDS_PER_REQUEST, BATCH_DURATION, BATCH_SIZE, BUFFER_SIZE, LAG_THRESHOLD),
                    AwsProperties.NETWORK)
            .flatMap(List::stream)
            .toList();

    private ConsumeProperties() {}

    public static ReadSettings settings(PropertyContext context) {
        boolean fanOut = is(context, CONSUMER_TYPE, FAN_OUT);
        // Waiting for more messages gains nothing when each becomes a FlowFile of its own.
        boolean batched = OutputProperties.sharesFlowFiles(context);
        return new ReadSettings(
                AwsProperties.settings(context),
                StreamRef.parse(context.getProperty(STREAM).getValue()),
                fanOut ? FanOutConsumer.parse(context.getProperty(APPLICATION).getValue()) : null,
                start(context),
                Timestamps.parse(context.getProperty(END_TIME).getValue()),
                fanOut ? 0 : context.getProperty(RECORDS_PER_REQUEST).asInteger(),
                new BatchLimits(
                        context.getProperty(BATCH_SIZE).asDataSize(DataUnit.B).longValue(),
                        batched ? context.getProperty(BATCH_DURATION).asDuration() : Duration.ZERO),
                context.getProperty(BUFFER_SIZE).asDataSize(DataUnit.B).longValue(),
                context.getProperty(LAG_THRESHOLD).asDuration());
    }

    /** The rules that span properties, each of which is valid by itself. */
    public static List<ValidationResult> validate(PropertyContext context) {
        Instant end = Timestamps.parse(context.getProperty(END_TIME).getValue());
        if (end != null && start(context) instanceof Start.AtTimestamp(Instant begin) && !end.isAfter(begin)) {
            return List.of(Validators.invalid(END_TIME.getName(), "it must be later than 'Stream Position Timestamp'"));
        }
        if (end != null && !context.getProperty(FUTURE_END).asBoolean() && end.isAfter(Instant.now())) {
            return List.of(Validators.invalid(
                    END_TIME.getName(),
                    end + " is in the future, and 'Allow Future End' is false. Check the time zone: Z means UTC"));
        }
        return AwsProperties.validateRegion(
                context, StreamRef.parse(context.getProperty(STREAM).getValue()));
    }

    private static Start start(PropertyContext context) {
        if (!is(context, IMPORT_FROM, NO_IMPORT)) {
            return new Start.Import(
                    CheckpointImport.Source.valueOf(
                            context.getProperty(IMPORT_FROM).getValue()),
                    Pasted.trim(context.getProperty(IMPORT_TABLE).getValue()));
        }
        if (is(context, INITIAL_POSITION, AT_TIMESTAMP)) {
            return new Start.AtTimestamp(
                    startTime(context.getProperty(START_TIME).getValue()));
        }
        return is(context, INITIAL_POSITION, LATEST) ? new Start.Latest() : new Start.TrimHorizon();
    }

    private static Instant startTime(@Nullable String text) {
        Instant time = Timestamps.parse(text);
        if (time == null) {
            throw new IllegalArgumentException("it needs a time, such as 2027-01-31T09:30:00Z");
        }
        return time;
    }
}
