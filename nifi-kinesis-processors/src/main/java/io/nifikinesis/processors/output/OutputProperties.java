package io.nifikinesis.processors.output;

import io.nifikinesis.payload.Decoding;
import java.util.List;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.Validator;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;

/** The properties that say how messages become FlowFiles. */
public final class OutputProperties {

    public static final PropertyDescriptor PROCESSING_STRATEGY = new PropertyDescriptor.Builder()
            .name("Processing Strategy")
            .description("How messages become FlowFiles. KPL aggregates are always unpacked first.")
            .required(true)
            .allowableValues(
                    choice(ProcessingStrategy.FLOW_FILE, "One FlowFile for each message, holding its bytes."),
                    choice(ProcessingStrategy.LINE_DELIMITED, """
                            One FlowFile for a batch of one shard's messages, with a newline between them. \
                            Newlines inside a message are not escaped."""),
                    choice(
                            ProcessingStrategy.DEMARCATOR,
                            "As LINE_DELIMITED, with Message Demarcator between the messages."),
                    choice(ProcessingStrategy.RECORD, """
                            Reads each message as if alone with Record Reader, and writes a batch's records with \
                            Record Writer. The reader's conversions stand: JsonTreeReader rounds long decimals."""),
                    choice(ProcessingStrategy.JSON, """
                            Checks that each message is JSON, and writes a batch's values one to a line, every token \
                            as it arrived. Needs no reader or writer, and is several times faster than RECORD."""))
            .defaultValue(ProcessingStrategy.FLOW_FILE.name())
            .build();

    static final PropertyDescriptor RECORD_READER = new PropertyDescriptor.Builder()
            .name("Record Reader")
            .description("Reads each message. One that it cannot read, or that holds no record, goes to parse.failure.")
            .required(true)
            .identifiesControllerService(RecordReaderFactory.class)
            .dependsOn(PROCESSING_STRATEGY, ProcessingStrategy.RECORD.name())
            .build();

    static final PropertyDescriptor RECORD_WRITER = new PropertyDescriptor.Builder()
            .name("Record Writer")
            .description("Writes the records. A message with a record that it refuses goes to parse.failure.")
            .required(true)
            .identifiesControllerService(RecordSetWriterFactory.class)
            .dependsOn(PROCESSING_STRATEGY, ProcessingStrategy.RECORD.name())
            .build();

    static final PropertyDescriptor OUTPUT_STRATEGY = new PropertyDescriptor.Builder()
            .name("Output Strategy")
            .description("Whether each record carries its message's stream, shard, key, position and arrival time.")
            .required(true)
            .allowableValues(
                    choice(OutputStrategy.USE_VALUE, "The record alone."),
                    choice(OutputStrategy.USE_WRAPPER, "A record of two fields, kinesisMetadata and value."),
                    choice(OutputStrategy.INJECT_METADATA, """
                            The record with one more field, kinesisMetadata. A message that has that field already, \
                            or is not an object, goes to parse.failure."""))
            .defaultValue(OutputStrategy.USE_VALUE.name())
            .dependsOn(PROCESSING_STRATEGY, ProcessingStrategy.RECORD.name(), ProcessingStrategy.JSON.name())
            .build();

    static final PropertyDescriptor MESSAGE_DEMARCATOR = new PropertyDescriptor.Builder()
            .name("Message Demarcator")
            .description("The text, written as UTF-8, between two messages. Shift+Enter types a newline.")
            .required(true)
            .addValidator(Validator.VALID)
            .dependsOn(PROCESSING_STRATEGY, ProcessingStrategy.DEMARCATOR.name())
            .build();

    static final PropertyDescriptor PAYLOAD_DECODING = new PropertyDescriptor.Builder()
            .name("Payload Decoding")
            .description("""
                    How each message is decoded, after aggregates are unpacked. A message that is not in this encoding \
                    passes unchanged. A damaged archive, or one that inflates past 64 MiB, goes to parse.failure.""")
            .required(true)
            .allowableValues(
                    choice(Decoding.NONE, "Messages are used as they are."),
                    choice(Decoding.GZIP, "Gzipped messages are inflated."),
                    choice(Decoding.CLOUDWATCH_LOGS, """
                            Each event of a CloudWatch Logs subscription becomes one JSON message, with its log group \
                            and stream. Control messages are skipped and counted."""))
            .defaultValue(Decoding.NONE.name())
            .build();

    public static final List<PropertyDescriptor> ALL = List.of(
            PROCESSING_STRATEGY, RECORD_READER, RECORD_WRITER, OUTPUT_STRATEGY, MESSAGE_DEMARCATOR, PAYLOAD_DECODING);

    private OutputProperties() {}

    /** Whether several messages go into one FlowFile. */
    public static boolean sharesFlowFiles(PropertyContext context) {
        return context.getProperty(PROCESSING_STRATEGY).asAllowableValue(ProcessingStrategy.class)
                != ProcessingStrategy.FLOW_FILE;
    }

    private static AllowableValue choice(Enum<?> value, String description) {
        return new AllowableValue(value.name(), value.name(), description);
    }
}
