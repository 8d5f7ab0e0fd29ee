package io.nifikinesis.fetch;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifikinesis.aws.AwsClients;
import io.nifikinesis.aws.AwsSettings;
import io.nifikinesis.shards.Position;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StaticCredentialsService;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

class ShardSubscriptionTest {

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** An interrupt is all that tells a reader that its shard has moved. One that missed it would read on for ever. */
    @Test
    void anInterruptThatLandsInsideTheSdkStillEndsTheReading() {
        ExecutionInterceptor interrupter = new ExecutionInterceptor() {
            @Override
            public void beforeExecution(Context.BeforeExecution context, ExecutionAttributes attributes) {
                Thread.currentThread().interrupt();
            }
        };
        try (LocalAws aws = LocalAws.start();
                AwsClients clients = new AwsClients(new AwsSettings(
                        LocalAws.REGION,
                        aws.endpoint(),
                        null,
                        TIMEOUT,
                        new StaticCredentialsService().getAwsCredentialsProvider()))) {
            LocalStream stream = aws.kinesis().createStream("orders", 1);
            ShardSubscription subscription = new ShardSubscription(
                    clients.kinesisStreaming(65_536, interrupter),
                    new FanOutConsumer(clients.kinesis(), stream.arn(), stream.registerConsumer("app")),
                    stream.shardIds().getFirst(),
                    TIMEOUT);

            assertThatThrownBy(() -> subscription.next(Position.OLDEST, new Budget(1 << 20).claim()))
                    .isInstanceOf(InterruptedException.class);
        }
    }
}
