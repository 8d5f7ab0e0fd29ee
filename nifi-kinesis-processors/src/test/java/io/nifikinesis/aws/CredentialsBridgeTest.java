package io.nifikinesis.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifikinesis.testkit.LocalAws;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.processors.aws.credentials.provider.AwsCredentialsProviderService;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.services.kinesis.KinesisClient;

class CredentialsBridgeTest {

    /** As NiFi's service with a credentials file: each provider is new, and holds what the file said just then. */
    private static final class FileService extends AbstractControllerService implements AwsCredentialsProviderService {
        String keyInFile = "first";
        int providers;

        @Override
        public AwsCredentialsProvider getAwsCredentialsProvider() {
            if (keyInFile == null) {
                throw new IllegalStateException("No such file");
            }
            providers++;
            return StaticCredentialsProvider.create(AwsBasicCredentials.create(keyInFile, "secret"));
        }
    }

    private final FileService service = new FileService();

    @AutoClose
    private final LocalAws aws = LocalAws.start();

    @AutoClose
    private final AwsClients clients = LocalClients.of(aws.endpoint(), new CredentialsBridge(service));

    private final KinesisClient kinesis = clients.kinesis();

    @BeforeEach
    void createStream() {
        aws.kinesis().createStream("orders", 1);
    }

    @Test
    void oneProviderServesEveryCallEvenAfterOtherFailures() {
        call();
        assertThatThrownBy(() -> kinesis.listShards(request -> request.streamName("missing")))
                .hasMessageContaining("not found");
        call();

        assertThat(service.providers).isEqualTo(1);
    }

    @Test
    void aRotatedFileIsReadOnceAwsRefusesTheOldKey() {
        call();
        service.keyInFile = "second";
        aws.credentials().acceptOnly("second");
        assertThatThrownBy(this::call).hasMessageContaining("invalid");

        call();

        assertThat(aws.credentials().seen()).containsExactlyInAnyOrder("first", "second");
    }

    @Test
    void aRunOfRefusalsCostsOneNewProvider() {
        aws.credentials().expire("first");
        for (int i = 0; i < 5; i++) {
            assertThatThrownBy(this::call).hasMessageContaining("expired");
        }

        assertThat(service.providers).isEqualTo(2);
    }

    @Test
    void aServiceThatGaveNoProviderIsAskedAgain() {
        service.keyInFile = null;
        assertThatThrownBy(this::call).hasMessageContaining("No such file");
        service.keyInFile = "first";

        call();

        assertThat(aws.credentials().seen()).containsExactly("first");
    }

    private void call() {
        kinesis.listShards(request -> request.streamName("orders"));
    }
}
