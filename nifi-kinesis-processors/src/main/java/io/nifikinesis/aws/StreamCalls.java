package io.nifikinesis.aws;

import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.DescribeStreamSummaryResponse;
import software.amazon.awssdk.services.kinesis.model.ListShardsResponse;
import software.amazon.awssdk.services.kinesis.model.Shard;

/** The two calls that tell the consumer and the publishers what a stream is like. */
public final class StreamCalls {
    public static final String DESCRIBE = "kinesis:DescribeStreamSummary";
    public static final String LIST = "kinesis:ListShards";

    private StreamCalls() {}

    public static DescribeStreamSummaryResponse describe(KinesisClient kinesis, StreamRef stream) {
        return kinesis.describeStreamSummary(
                request -> request.streamName(stream.nameUnlessArn()).streamARN(stream.arn()));
    }

    /** Open and closed shards, from every page. The SDK has no paginator for this call. */
    public static List<Shard> list(KinesisClient kinesis, StreamRef stream) {
        ListShardsResponse page = kinesis.listShards(
                request -> request.streamName(stream.nameUnlessArn()).streamARN(stream.arn()));
        List<Shard> shards = new ArrayList<>(page.shards());
        while (page.nextToken() != null) {
            String token = page.nextToken();
            page = kinesis.listShards(request -> request.nextToken(token));
            shards.addAll(page.shards());
        }
        return shards;
    }
}
