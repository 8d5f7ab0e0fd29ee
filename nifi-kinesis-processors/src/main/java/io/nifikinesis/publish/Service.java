package io.nifikinesis.publish;

import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.payload.Bytes;
import java.util.List;
import software.amazon.awssdk.core.SdkBytes;

/** All that differs between Kinesis Data Streams and Firehose. Calls block, and are never retried here. */
public interface Service {

    /** One record of a call. The key is empty if the service has no keys. */
    record WireRecord(String key, Bytes data) {
        SdkBytes sdkBytes() {
            return SdkBytes.fromByteArrayUnsafe(data.length() == data.array().length ? data.array() : data.toArray());
        }
    }

    /** The IAM action of {@link #put}. */
    String putAction();

    boolean hasKeys();

    int maxCallBytes();

    /** Never throws: what could not be learnt is marked so. */
    StreamFacts describe(StreamRef stream);

    /** One answer for each record, in order. Throws if the call as a whole fails. */
    List<Answer> put(StreamRef stream, List<WireRecord> records);
}
