package io.nifikinesis.testkit;

import com.google.common.base.CaseFormat;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The calls that the local services answer. */
public enum Operation {
    CREATE_STREAM,
    DELETE_STREAM,
    DESCRIBE_STREAM,
    DESCRIBE_STREAM_SUMMARY,
    LIST_SHARDS,
    GET_SHARD_ITERATOR,
    GET_RECORDS,
    PUT_RECORD,
    PUT_RECORDS,
    SPLIT_SHARD,
    MERGE_SHARDS,
    REGISTER_STREAM_CONSUMER,
    DESCRIBE_STREAM_CONSUMER,
    DEREGISTER_STREAM_CONSUMER,
    LIST_STREAM_CONSUMERS,
    SUBSCRIBE_TO_SHARD,
    CREATE_DELIVERY_STREAM,
    DELETE_DELIVERY_STREAM,
    DESCRIBE_DELIVERY_STREAM,
    PUT_RECORD_BATCH;

    private static final Map<String, Operation> BY_TARGET =
            Arrays.stream(values()).collect(Collectors.toMap(Operation::target, operation -> operation));

    static Operation ofTarget(@Nullable String target) {
        Operation operation = BY_TARGET.get(target);
        if (operation == null) {
            throw AwsError.UNKNOWN_OPERATION.with("The local services do not answer " + target);
        }
        return operation;
    }

    /** The name in AWS's API, such as {@code GetRecords}. */
    public String apiName() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());
    }

    boolean isFirehose() {
        return switch (this) {
            case CREATE_DELIVERY_STREAM, DELETE_DELIVERY_STREAM, DESCRIBE_DELIVERY_STREAM, PUT_RECORD_BATCH -> true;
            default -> false;
        };
    }

    private String target() {
        return (isFirehose() ? "Firehose_20150804." : "Kinesis_20131202.") + apiName();
    }
}
