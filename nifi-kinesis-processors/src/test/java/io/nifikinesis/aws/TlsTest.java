package io.nifikinesis.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.SelfSigned;
import io.nifikinesis.testkit.TlsFront;
import java.nio.file.Path;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/** Every client checks the server's certificate before it sends anything. */
class TlsTest {

    enum Client {
        KINESIS,
        STREAMING,
        FIREHOSE,
        DYNAMO_DB
    }

    private static SelfSigned forThisHost;
    private static SelfSigned forAnotherHost;

    @AutoClose
    private final LocalAws aws = LocalAws.start();

    @BeforeAll
    static void makeCertificates(@TempDir Path folder) {
        forThisHost = SelfSigned.create(folder.resolve("this.p12"), "ip:127.0.0.1");
        forAnotherHost = SelfSigned.create(folder.resolve("another.p12"), "dns:another.invalid");
    }

    @ParameterizedTest
    @EnumSource
    void anUntrustedCertificateIsRefused(Client client) {
        assertRefused(call(client, forThisHost, forAnotherHost));
    }

    @ParameterizedTest
    @EnumSource
    void aTrustedCertificateOfAnotherHostIsRefused(Client client) {
        assertRefused(call(client, forAnotherHost, forAnotherHost));
    }

    @ParameterizedTest
    @EnumSource(names = {"KINESIS", "STREAMING", "FIREHOSE"})
    void aTrustedCertificateOfThisHostIsAccepted(Client client) {
        assertThat(AwsFailure.of(call(client, forThisHost, forThisHost)).kind()).isEqualTo(AwsFailure.Kind.NOT_FOUND);
    }

    private void assertRefused(Throwable failure) {
        assertThat(Throwables.getCausalChain(failure)).hasAtLeastOneElementOfType(SSLException.class);
        assertThat(aws.credentials().seen()).isEmpty();
        assertThat(AwsFailure.of(failure).explain("any:Action"))
                .containsIgnoringCase("certificate")
                .contains("trust store");
    }

    /** Asks for something that does not exist, and returns the failure. */
    private Throwable call(Client client, SelfSigned served, SelfSigned trusted) {
        trusted.trustProperties().forEach(System::setProperty);
        try (TlsFront front = TlsFront.start(aws.endpoint(), served);
                AwsClients clients = LocalClients.of(front.endpoint())) {
            return catchThrowable(() -> {
                switch (client) {
                    case KINESIS -> clients.kinesis().listShards(list -> list.streamName("missing"));
                    case STREAMING ->
                        clients.kinesisStreaming(65_536, new ExecutionInterceptor() {})
                                .listShards(list -> list.streamName("missing"))
                                .join();
                    case FIREHOSE -> clients.firehose().describeDeliveryStream(it -> it.deliveryStreamName("missing"));
                    case DYNAMO_DB -> clients.dynamoDb().describeTable(table -> table.tableName("missing"));
                }
            });
        } finally {
            trusted.trustProperties().keySet().forEach(System::clearProperty);
        }
    }
}
