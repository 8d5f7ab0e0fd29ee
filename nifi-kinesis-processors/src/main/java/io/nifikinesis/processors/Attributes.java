package io.nifikinesis.processors;

/** The FlowFile attributes that more than one processor reads or writes. */
public final class Attributes {

    public static final String STREAM_NAME = "aws.kinesis.stream.name";
    public static final String STREAM_ARN = "aws.kinesis.stream.arn";
    public static final String SHARD_ID = "aws.kinesis.shard.id";
    public static final String PARTITION_KEY = "aws.kinesis.partition.key";
    public static final String FIRST_SEQUENCE_NUMBER = "aws.kinesis.first.sequence.number";
    public static final String FIRST_SUBSEQUENCE_NUMBER = "aws.kinesis.first.subsequence.number";
    public static final String LAST_SEQUENCE_NUMBER = "aws.kinesis.last.sequence.number";
    public static final String LAST_SUBSEQUENCE_NUMBER = "aws.kinesis.last.subsequence.number";
    public static final String ARRIVAL_MILLIS = "aws.kinesis.approximate.arrival.timestamp.ms";
    public static final String SEQUENCE_NUMBER = "aws.kinesis.sequence.number";
    public static final String ERROR_CODE = "aws.kinesis.error.code";
    public static final String ERROR_MESSAGE = "aws.kinesis.error.message";
    public static final String FIREHOSE_RECORD_ID = "aws.kinesis.firehose.record.id";
    public static final String FIREHOSE_ERROR_CODE = "aws.kinesis.firehose.error.code";
    public static final String FIREHOSE_ERROR_MESSAGE = "aws.kinesis.firehose.error.message";
    public static final String RECORDS_SENT = "records.sent";
    public static final String MILLIS_BEHIND = "kinesis.millis.behind";
    public static final String RECORD_COUNT = "record.count";
    public static final String RECORD_ERROR_MESSAGE = "record.error.message";
    public static final String SNOWPIPE_ERROR_MESSAGE = "snowpipe.error.message";
    public static final String DEAD_LETTER_ERROR_MESSAGE = "dead.letter.error.message";
    public static final String MIME_TYPE = "mime.type";

    private Attributes() {}
}
