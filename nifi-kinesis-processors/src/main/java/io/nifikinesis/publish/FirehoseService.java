package io.nifikinesis.publish;

import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.Pasted;
import io.nifikinesis.aws.StreamRef;
import java.util.List;
import java.util.Objects;
import software.amazon.awssdk.services.firehose.FirehoseClient;
import software.amazon.awssdk.services.firehose.model.DeliveryStreamDescription;
import software.amazon.awssdk.services.firehose.model.DeliveryStreamType;
import software.amazon.awssdk.services.firehose.model.PutRecordBatchResponseEntry;
import software.amazon.awssdk.services.firehose.model.Record;

/** Amazon Data Firehose. */
public final class FirehoseService implements Service {

    public static final int MAX_RECORD_BYTES = 1_024_000;

    private static final StreamFacts FACTS = new StreamFacts(MAX_RECORD_BYTES, arn -> false, true, ShardMap.NONE, null);

    private final FirehoseClient client;

    public FirehoseService(FirehoseClient client) {
        this.client = client;
    }

    /** Throws IllegalArgumentException if the text is not a delivery stream's name. */
    public static StreamRef deliveryStream(String text) {
        String name = Pasted.trim(text);
        if (!name.matches("[a-zA-Z0-9_.-]{1,64}")) {
            throw new IllegalArgumentException("it must be a delivery stream's name (1 to 64 letters, digits, '_', '.'"
                    + " or '-'); Firehose takes no ARN");
        }
        return new StreamRef(name, null);
    }

    @Override
    public String putAction() {
        return "firehose:PutRecordBatch";
    }

    @Override
    public boolean hasKeys() {
        return false;
    }

    @Override
    public int maxCallBytes() {
        return 4 * 1024 * 1024;
    }

    @Override
    public StreamFacts describe(StreamRef stream) {
        return FACTS;
    }

    /** Describes a stream that takes puts, and throws for any other. */
    public String checkWritable(StreamRef stream) {
        DeliveryStreamDescription description = client.describeDeliveryStream(
                        request -> request.deliveryStreamName(stream.name()))
                .deliveryStreamDescription();
        if (description.deliveryStreamType() != DeliveryStreamType.DIRECT_PUT) {
            throw new IllegalStateException("only a Direct PUT stream takes records, and this one's type is "
                    + description.deliveryStreamTypeAsString());
        }
        return "The Direct PUT stream is " + description.deliveryStreamStatusAsString() + ".";
    }

    @Override
    public List<Answer> put(StreamRef stream, List<WireRecord> records) {
        List<Record> entries = records.stream()
                .map(put -> Record.builder().data(put.sdkBytes()).build())
                .toList();
        return client
                .putRecordBatch(
                        request -> request.deliveryStreamName(stream.name()).records(entries))
                .requestResponses()
                .stream()
                .map(FirehoseService::answer)
                .toList();
    }

    private static Answer answer(PutRecordBatchResponseEntry result) {
        return result.errorCode() == null
                ? new PutOutcome.Stored(null, Objects.requireNonNull(result.recordId()))
                : new Answer.Rejected(AwsFailure.ofEntry(result.errorCode(), result.errorMessage()));
    }
}
