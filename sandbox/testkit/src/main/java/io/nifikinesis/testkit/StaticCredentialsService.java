package io.nifikinesis.testkit;

import java.util.function.Supplier;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.processors.aws.credentials.provider.AwsCredentialsProviderService;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/** A credentials service for tests. A change shows at once, also through providers that were handed out before. */
public final class StaticCredentialsService extends AbstractControllerService implements AwsCredentialsProviderService {
    /** The access key that the service starts with. */
    public static final String ACCESS_KEY = "test-access-key";
    /** The secret key that the service starts with. */
    public static final String SECRET_KEY = "test-secret-key";

    private volatile Supplier<AwsCredentials> source = () -> AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY);

    public void rotate(String accessKey, String secretKey) {
        source = () -> AwsBasicCredentials.create(accessKey, secretKey);
    }

    public void rotate(String accessKey, String secretKey, String sessionToken) {
        source = () -> AwsSessionCredentials.create(accessKey, secretKey, sessionToken);
    }

    /** Makes every refresh throw, until the next rotation. */
    public void failWith(RuntimeException failure) {
        source = () -> {
            throw failure;
        };
    }

    @Override
    public AwsCredentialsProvider getAwsCredentialsProvider() {
        return () -> source.get();
    }
}
