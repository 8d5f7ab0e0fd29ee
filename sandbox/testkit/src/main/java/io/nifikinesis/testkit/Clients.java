package io.nifikinesis.testkit;

import java.net.URI;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.regions.Region;

/** Real SDK clients for a local endpoint. They do not retry, so a test sees every error. */
public final class Clients {
    private Clients() {}

    public static <B extends AwsClientBuilder<B, C>, C> C local(B builder, URI endpoint) {
        return local(builder, endpoint, new StaticCredentialsService());
    }

    public static <B extends AwsClientBuilder<B, C>, C> C local(
            B builder, URI endpoint, StaticCredentialsService credentials) {
        return builder.endpointOverride(endpoint)
                .region(Region.of(LocalAws.REGION))
                .credentialsProvider(credentials.getAwsCredentialsProvider())
                .overrideConfiguration(configuration -> configuration.retryStrategy(AwsRetryStrategy.doNotRetry()))
                .build();
    }
}
