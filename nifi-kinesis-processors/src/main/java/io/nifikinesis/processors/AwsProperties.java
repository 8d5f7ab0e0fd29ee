package io.nifikinesis.processors;

import io.nifikinesis.aws.AwsSettings;
import io.nifikinesis.aws.AwsSettings.HttpProxy;
import io.nifikinesis.aws.CredentialsBridge;
import io.nifikinesis.aws.Pasted;
import io.nifikinesis.aws.StreamRef;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.processor.util.StandardValidators;
import org.apache.nifi.processors.aws.credentials.provider.AwsCredentialsProviderService;
import org.apache.nifi.proxy.ProxyConfiguration;
import org.apache.nifi.proxy.ProxyConfigurationService;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.regions.Region;

/** The properties that every AWS processor has. */
public final class AwsProperties {

    private static final AllowableValue USE_CUSTOM_REGION =
            new AllowableValue("use-custom-region", "Use Custom Region", "The Region given in 'Custom Region'.");

    public static final PropertyDescriptor CREDENTIALS = new PropertyDescriptor.Builder()
            .name("AWS Credentials Provider Service")
            .description("Supplies the credentials. Renewing or rotating them needs no restart.")
            .identifiesControllerService(AwsCredentialsProviderService.class)
            .required(true)
            .build();

    public static final PropertyDescriptor REGION = new PropertyDescriptor.Builder()
            .name("Region")
            .description("The AWS Region of the stream.")
            .allowableValues(Stream.concat(
                            Region.regions().stream()
                                    .filter(region -> !region.isGlobalRegion())
                                    .map(Region::id)
                                    .sorted()
                                    .map(AllowableValue::new),
                            Stream.of(USE_CUSTOM_REGION))
                    .toArray(AllowableValue[]::new))
            .defaultValue(Region.US_WEST_2.id())
            .required(true)
            .build();

    public static final PropertyDescriptor CUSTOM_REGION = new PropertyDescriptor.Builder()
            .name("Custom Region")
            .description("The id of a Region that the list lacks.")
            .dependsOn(REGION, USE_CUSTOM_REGION)
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(Validators.parsedBy(AwsProperties::regionId))
            .required(true)
            .build();

    public static final PropertyDescriptor ENDPOINT = new PropertyDescriptor.Builder()
            .name("Endpoint Override URL")
            .description("Where to send calls instead of the Region's own endpoint, such as a VPC endpoint.")
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(Validators.parsedBy(AwsProperties::endpoint))
            .build();

    /** Our own descriptor, since the key of NiFi's differs between its versions. */
    public static final PropertyDescriptor PROXY = new PropertyDescriptor.Builder()
            .name("Proxy Configuration Service")
            .description("An HTTP proxy for all calls. SOCKS is not supported.")
            .identifiesControllerService(ProxyConfigurationService.class)
            .build();

    public static final PropertyDescriptor TIMEOUT = new PropertyDescriptor.Builder()
            .name("Communications Timeout")
            .description("How long to wait for a connection, or for the next bytes of a reply.")
            .defaultValue("30 secs")
            .addValidator(StandardValidators.createTimePeriodValidator(100, TimeUnit.MILLISECONDS, 1, TimeUnit.HOURS))
            .required(true)
            .build();

    /** Shown right after the stream's name. */
    public static final List<PropertyDescriptor> ACCOUNT = List.of(CREDENTIALS, REGION, CUSTOM_REGION);

    /** Shown last. */
    public static final List<PropertyDescriptor> NETWORK = List.of(TIMEOUT, ENDPOINT, PROXY);

    private AwsProperties() {}

    public static AwsSettings settings(PropertyContext context) {
        return new AwsSettings(
                region(context),
                endpoint(context.getProperty(ENDPOINT)
                        .evaluateAttributeExpressions()
                        .getValue()),
                proxy(context),
                context.getProperty(TIMEOUT).asDuration(),
                new CredentialsBridge(
                        context.getProperty(CREDENTIALS).asControllerService(AwsCredentialsProviderService.class)));
    }

    /** Kinesis refuses the ARN of a stream in another Region than the endpoint's. */
    public static List<ValidationResult> validateRegion(PropertyContext context, StreamRef stream) {
        if (stream.region() == null || region(context).equals(stream.region())) {
            return List.of();
        }
        return List.of(Validators.invalid(
                REGION.getName(),
                "it is %s, and the stream's ARN is in %s; choose that Region, or correct the ARN"
                        .formatted(region(context), stream.region())));
    }

    private static String region(PropertyContext context) {
        String region = context.getProperty(REGION).getValue();
        return USE_CUSTOM_REGION.getValue().equals(region)
                ? regionId(context.getProperty(CUSTOM_REGION)
                        .evaluateAttributeExpressions()
                        .getValue())
                : region;
    }

    public static @Nullable HttpProxy proxy(PropertyContext context) {
        if (!context.getProperty(PROXY).isSet()) {
            return null;
        }
        ProxyConfiguration proxy = context.getProperty(PROXY)
                .asControllerService(ProxyConfigurationService.class)
                .getConfiguration();
        if (proxy.getProxyType() == Proxy.Type.SOCKS) {
            throw new ProcessException("SOCKS proxies are not supported: set the proxy service's type to HTTP.");
        }
        return proxy.getProxyType() == Proxy.Type.DIRECT
                ? null
                : new HttpProxy(
                        proxy.getProxyServerHost(),
                        proxy.getProxyServerPort(),
                        proxy.getProxyUserName(),
                        proxy.getProxyUserPassword());
    }

    /** Blank means no override, so that a flow can leave its parameter empty. */
    public static @Nullable URI endpoint(@Nullable String text) {
        String url = Pasted.trim(text);
        if (url.isEmpty()) {
            return null;
        }
        if (!url.matches("https?://[^\\s/]+\\S*")) {
            throw new IllegalArgumentException("it must be a URL that starts with https:// or http://");
        }
        return URI.create(url);
    }

    private static String regionId(String text) {
        String id = Pasted.trim(text);
        if (!id.matches("[a-z0-9-]+")) {
            throw new IllegalArgumentException("it must be a Region id such as eu-west-1");
        }
        return id;
    }
}
