package io.nifikinesis.processors.put;

import static io.nifikinesis.processors.PropertyValues.is;

import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.processors.AwsProperties;
import io.nifikinesis.processors.Validators;
import io.nifikinesis.publish.FirehoseService;
import io.nifikinesis.publish.KinesisService;
import io.nifikinesis.publish.Packing;
import io.nifikinesis.publish.PublishSettings;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.DescribedValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.Validator;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.DataUnit;
import org.apache.nifi.processor.util.StandardValidators;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.jspecify.annotations.Nullable;

/** The properties of all three publishers. */
public final class PutProperties {

    public static final PropertyDescriptor STREAM = new PropertyDescriptor.Builder()
            .name("Stream Name")
            .description("The stream's name, or its ARN, which can point into another account.")
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .addValidator(Validators.parsedBy(StreamRef::parse))
            .required(true)
            .build();

    public static final PropertyDescriptor DELIVERY_STREAM = new PropertyDescriptor.Builder()
            .name("Amazon Kinesis Firehose Delivery Stream Name")
            .description("The name of an existing Firehose stream whose source is Direct PUT.")
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .addValidator(Validators.parsedBy(FirehoseService::deliveryStream))
            .required(true)
            .build();

    public static final PropertyDescriptor KEY = new PropertyDescriptor.Builder()
            .name("Stream Partition Key")
            .description("""
                    The partition key, of up to 256 characters. If it is blank, a FlowFile that is one dead letter \
                    keeps its aws.kinesis.partition.key, and any other message gets a random key.""")
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .defaultValue("${kinesis.partition.key}")
            .addValidator(Validator.VALID)
            .build();

    public static final PropertyDescriptor STREAM_FORMAT =
            format(InputFormat.RECORDS, InputFormat.LINES, InputFormat.JSON);
    public static final PropertyDescriptor FIREHOSE_FORMAT = format(InputFormat.values());

    public static final PropertyDescriptor READER = new PropertyDescriptor.Builder()
            .name("Record Reader")
            .description("Reads the FlowFile's records.")
            .identifiesControllerService(RecordReaderFactory.class)
            .dependsOn(STREAM_FORMAT, InputFormat.RECORDS)
            .required(true)
            .build();

    public static final PropertyDescriptor WRITER = new PropertyDescriptor.Builder()
            .name("Record Writer")
            .description("Turns one record into one message.")
            .identifiesControllerService(RecordSetWriterFactory.class)
            .dependsOn(STREAM_FORMAT, InputFormat.RECORDS)
            .required(true)
            .build();

    public static final PropertyDescriptor KEY_FIELD = new PropertyDescriptor.Builder()
            .name("Partition Key Field")
            .description("""
                    The field that holds each message's key: a RecordPath, or under JSON a plain path such as \
                    /customer/id. Where it is absent, null, empty or not a single value, 'Stream Partition Key' \
                    applies.""")
            .dependsOn(STREAM_FORMAT, InputFormat.RECORDS, InputFormat.JSON)
            .addValidator(Validator.VALID)
            .build();

    public static final PropertyDescriptor AGGREGATION = new PropertyDescriptor.Builder()
            .name("Aggregation")
            .description("Whether several messages share one Kinesis record. Readers must then de-aggregate.")
            .allowableValues(
                    new AllowableValue(Packing.NONE.name(), Packing.NONE.name(), "One message in each record."),
                    new AllowableValue(Packing.KPL.name(), Packing.KPL.name(), """
                            The Kinesis Producer Library's format, with up to 50 KiB of one key's messages in a \
                            record. The KCL and ConsumeKinesis read it."""))
            .defaultValue(Packing.NONE.name())
            .required(true)
            .build();

    public static final PropertyDescriptor PACK = new PropertyDescriptor.Builder()
            .name("Pack Records")
            .description("""
                    Whether each Firehose record holds up to 500 whole lines. Firehose bills each record in steps of \
                    5 KB, so this cuts the cost of small lines. Leave it off if the destination needs one event in \
                    each record.""")
            .dependsOn(FIREHOSE_FORMAT, InputFormat.RECORDS, InputFormat.LINES, InputFormat.JSON)
            .allowableValues("true", "false")
            .defaultValue("false")
            .required(true)
            .build();

    private static final AllowableValue PER_KEY = new AllowableValue(
            "PER_KEY",
            "PER_KEY",
            "A key's next message waits until the one before is stored. Keyless ones never wait.");

    public static final PropertyDescriptor ORDERING = new PropertyDescriptor.Builder()
            .name("Ordering")
            .description("""
                    Whether each key's messages are stored in the order in which they arrive. Order holds for one \
                    node and input connection, until a message leaves through failure.""")
            .allowableValues(PER_KEY, new AllowableValue("NONE", "NONE", "No message waits for another."))
            .defaultValue(PER_KEY)
            .required(true)
            .build();

    public static final PropertyDescriptor STREAM_BATCH_SIZE = batchSize("Message Batch Size");
    public static final PropertyDescriptor FIREHOSE_BATCH_SIZE = batchSize("Batch Size");

    public static final PropertyDescriptor BUFFER_SIZE = new PropertyDescriptor.Builder()
            .name("Max Message Buffer Size")
            .description("""
                    The most bytes in one call, keys included, unless it holds a single larger message. The service's \
                    own limit applies too: 10 MiB for a stream, 4 MiB for Firehose.""")
            .defaultValue("5 MB")
            .addValidator(StandardValidators.createDataSizeBoundsValidator(1, Integer.MAX_VALUE))
            .required(true)
            .build();

    public static final PropertyDescriptor IN_FLIGHT = new PropertyDescriptor.Builder()
            .name("Max Requests In Flight")
            .description("How many calls may be open at once on each node, whatever the number of concurrent tasks.")
            .defaultValue("8")
            .addValidator(StandardValidators.createLongValidator(1, 256, true))
            .required(true)
            .build();

    public static final PropertyDescriptor RETRY_TIMEOUT = new PropertyDescriptor.Builder()
            .name("Retry Timeout")
            .description("""
                    For how long after its first rejection a message is sent again, with jittered backoff, before it \
                    goes to failure. Only throttling and passing faults are retried.""")
            .defaultValue("30 sec")
            .addValidator(StandardValidators.createTimePeriodValidator(0, TimeUnit.SECONDS, 1, TimeUnit.DAYS))
            .required(true)
            .build();

    public static final PropertyDescriptor MAX_RECORD_SIZE = new PropertyDescriptor.Builder()
            .name("Max Record Size")
            .description("""
                    A message that is larger than this, with its key, goes to invalid. Up to 10 MB. If unset, it is \
                    the stream's own limit, or 1 MB where kinesis:DescribeStreamSummary is denied.""")
            .addValidator(StandardValidators.createDataSizeBoundsValidator(1, KinesisService.MAX_BYTES))
            .build();

    public static final PropertyDescriptor FALLBACK_REASON = new PropertyDescriptor.Builder()
            .name("Fallback Reason")
            .description("""
                    Set it for a dead-letter stream. A FlowFile with record.error.message is always a dead letter; \
                    this makes every other one a dead letter too, with this reason. Dead letters are counted, and \
                    never sent to the stream that they came from.""")
            .addValidator(Validator.VALID)
            .build();

    /** What both stream publishers show after their own. */
    public static final List<PropertyDescriptor> STREAM_TUNING = List.of(
            ORDERING, STREAM_BATCH_SIZE, BUFFER_SIZE, IN_FLIGHT, RETRY_TIMEOUT, MAX_RECORD_SIZE, FALLBACK_REASON);

    private PutProperties() {}

    /** The first is the default. */
    private static PropertyDescriptor format(InputFormat... formats) {
        return new PropertyDescriptor.Builder()
                .name("Input Format")
                .description("What in a FlowFile is one message.")
                .allowableValues((DescribedValue[]) formats)
                .defaultValue(formats[0])
                .required(true)
                .build();
    }

    private static PropertyDescriptor batchSize(String name) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description("The most records in one call.")
                .defaultValue("500")
                .addValidator(StandardValidators.createLongValidator(1, 500, true))
                .required(true)
                .build();
    }

    public static List<PropertyDescriptor> list(
            PropertyDescriptor stream, List<PropertyDescriptor> own, List<PropertyDescriptor> tuning) {
        return Stream.of(List.of(stream), AwsProperties.ACCOUNT, own, tuning, AwsProperties.NETWORK)
                .flatMap(List::stream)
                .toList();
    }

    public static InputFormat inputFormat(PropertyContext context, PropertyDescriptor property) {
        return InputFormat.valueOf(context.getProperty(property).getValue());
    }

    public static PublishSettings streamSettings(PropertyContext context, Packing packing) {
        Double maxRecordBytes = context.getProperty(MAX_RECORD_SIZE).asDataSize(DataUnit.B);
        return settings(
                context,
                STREAM_BATCH_SIZE,
                is(context, ORDERING, PER_KEY),
                packing,
                maxRecordBytes == null ? null : maxRecordBytes.intValue());
    }

    public static PublishSettings firehoseSettings(PropertyContext context, Packing packing) {
        return settings(context, FIREHOSE_BATCH_SIZE, false, packing, null);
    }

    private static PublishSettings settings(
            PropertyContext context,
            PropertyDescriptor batchSize,
            boolean ordered,
            Packing packing,
            @Nullable Integer maxRecordBytes) {
        return new PublishSettings(
                context.getProperty(batchSize).asInteger(),
                context.getProperty(BUFFER_SIZE).asDataSize(DataUnit.B).longValue(),
                context.getProperty(IN_FLIGHT).asInteger(),
                context.getProperty(RETRY_TIMEOUT).asDuration(),
                ordered,
                packing,
                maxRecordBytes);
    }
}
