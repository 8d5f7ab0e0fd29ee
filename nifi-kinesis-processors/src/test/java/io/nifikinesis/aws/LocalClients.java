package io.nifikinesis.aws;

import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.StaticCredentialsService;
import java.net.URI;
import java.time.Duration;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;

/** The product's own clients, for a local endpoint. */
public final class LocalClients {
    public static final Duration TIMEOUT = Duration.ofSeconds(10);

    private LocalClients() {}

    public static AwsClients of(URI endpoint) {
        return of(endpoint, new StaticCredentialsService().getAwsCredentialsProvider());
    }

    static AwsClients of(URI endpoint, AwsCredentialsProvider credentials) {
        return new AwsClients(new AwsSettings(LocalAws.REGION, endpoint, null, TIMEOUT, credentials));
    }
}
