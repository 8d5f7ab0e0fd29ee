package io.nifikinesis.standins;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.key.service.api.PrivateKeyService;
import org.jspecify.annotations.Nullable;

@CapabilityDescription("Stands in for StandardPrivateKeyService, with the property keys it has in NiFi 2.3.")
public class StandInPrivateKeyService extends AbstractControllerService implements PrivateKeyService {
    private static final PropertyDescriptor KEY_FILE =
            Properties.text("key-file", "A file that holds the key.").build();
    private static final PropertyDescriptor KEY = Properties.text("key", "An unencrypted PKCS #8 RSA key, as PEM.")
            .sensitive(true)
            .build();
    private static final PropertyDescriptor KEY_PASSWORD = Properties.text(
                    "key-password", "Unused: the stand-in reads no encrypted keys.")
            .sensitive(true)
            .build();

    private volatile @Nullable PrivateKey key;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(KEY_FILE, KEY, KEY_PASSWORD);
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        return List.of(new ValidationResult.Builder()
                .subject("Key")
                .valid(context.getProperty(KEY).isSet()
                        != context.getProperty(KEY_FILE).isSet())
                .explanation("set either the key or the key file")
                .build());
    }

    @OnEnabled
    public void onEnabled(ConfigurationContext context) throws IOException, GeneralSecurityException {
        String pem = context.getProperty(KEY).isSet()
                ? context.getProperty(KEY).getValue()
                : Files.readString(Path.of(context.getProperty(KEY_FILE).getValue()));
        byte[] der = Base64.getMimeDecoder().decode(pem.replaceAll("-----[A-Z ]+-----", ""));
        key = KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(der));
    }

    @Override
    public PrivateKey getPrivateKey() {
        return requireNonNull(key, "The service is not enabled");
    }
}
