package io.nifikinesis.fetch;

import io.nifikinesis.aws.AwsClients;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.kinesis.KinesisAsyncClient;
import software.amazon.awssdk.services.kinesis.KinesisClient;

/** Makes each shard's source, of the kind that the settings choose. Used by the coordinator's thread alone. */
final class ShardSources {

    private static final int MIN_WINDOW_BYTES = 64 * 1024;
    private static final int MAX_WINDOW_BYTES = 1024 * 1024;

    private record FanOut(KinesisAsyncClient client, FanOutConsumer consumer) {}

    private final ReadSettings settings;
    private final AwsClients clients;
    private final KinesisClient kinesis;
    private @Nullable FanOut fanOut;

    ShardSources(ReadSettings settings, AwsClients clients, KinesisClient kinesis) {
        this.settings = settings;
        this.clients = clients;
        this.kinesis = kinesis;
    }

    ShardSource open(String shardId, StreamView view) {
        String consumer = settings.consumer();
        if (consumer == null) {
            return new Poller(kinesis, settings.stream(), shardId, settings.recordsPerRequest());
        }
        if (fanOut == null) {
            // What is on the wire for a shard that waits is outside the budget, so keep it small beside it.
            long share = settings.bufferBytes()
                    / 8
                    / Math.max(1, view.lineage().shards().size());
            fanOut = new FanOut(
                    clients.kinesisStreaming(
                            Math.clamp(share, MIN_WINDOW_BYTES, MAX_WINDOW_BYTES), PushedReply.INTERCEPTOR),
                    new FanOutConsumer(kinesis, view.identity().arn(), consumer));
        }
        return new ShardSubscription(
                fanOut.client(), fanOut.consumer(), shardId, settings.aws().timeout());
    }

    Map<String, String> registeredConsumers() {
        return fanOut == null ? Map.of() : fanOut.consumer().registered();
    }
}
