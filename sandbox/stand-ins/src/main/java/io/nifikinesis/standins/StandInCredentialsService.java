package io.nifikinesis.standins;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.processors.aws.credentials.provider.AwsCredentialsProviderService;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

@CapabilityDescription(
        "Stands in for AWSCredentialsProviderControllerService, with the property keys it has in NiFi 2.3.")
public class StandInCredentialsService extends AbstractControllerService implements AwsCredentialsProviderService {
    private static final PropertyDescriptor USE_DEFAULT =
            Properties.flag("default-credentials", "Take the credentials from NiFi's environment variables.");
    private static final PropertyDescriptor ACCESS_KEY =
            Properties.text("Access Key", "The access key ID.").sensitive(true).build();
    private static final PropertyDescriptor SECRET_KEY = Properties.text("Secret Key", "The secret access key.")
            .sensitive(true)
            .build();

    private volatile @Nullable AwsCredentialsProvider provider;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(USE_DEFAULT, ACCESS_KEY, SECRET_KEY);
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        boolean hasKey = context.getProperty(ACCESS_KEY).isSet();
        boolean conflict = hasKey && context.getProperty(USE_DEFAULT).asBoolean();
        return List.of(new ValidationResult.Builder()
                .subject("Credentials")
                .valid(hasKey == context.getProperty(SECRET_KEY).isSet() && !conflict)
                .explanation("set both keys, or neither; default credentials take no keys")
                .build());
    }

    @OnEnabled
    public void onEnabled(ConfigurationContext context) {
        provider = context.getProperty(ACCESS_KEY).isSet()
                ? StaticCredentialsProvider.create(AwsBasicCredentials.create(
                        context.getProperty(ACCESS_KEY).getValue(),
                        context.getProperty(SECRET_KEY).getValue()))
                : EnvironmentVariableCredentialsProvider.create();
    }

    @Override
    public AwsCredentialsProvider getAwsCredentialsProvider() {
        return requireNonNull(provider, "The service is not enabled");
    }
}
