package io.nifikinesis.testkit;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.kinesis.agg.AggRecord;

/** Aggregates as AWS's own library makes them. A test that uses it adds {@code amazon-kinesis-aggregator}. */
public final class Kpl {
    private Kpl() {}

    public static byte[] aggregate(String key, String... messages) {
        AggRecord aggregate = new AggRecord();
        for (String message : messages) {
            checkArgument(aggregate.addUserRecord(key, null, message.getBytes(UTF_8)), "The aggregate is full");
        }
        return aggregate.toRecordBytes();
    }
}
