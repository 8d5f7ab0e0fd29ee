package io.nifikinesis.aws;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;

/** How to reach AWS. The timeout bounds connecting, and each wait for bytes of a reply. */
public record AwsSettings(
        String region,
        @Nullable URI endpoint,
        @Nullable HttpProxy proxy,
        Duration timeout,
        AwsCredentialsProvider credentials) {

    public record HttpProxy(
            String host,
            int port,
            @Nullable String user,
            @Nullable String password) {
        @Override
        public String toString() {
            return host + ":" + port;
        }
    }
}
