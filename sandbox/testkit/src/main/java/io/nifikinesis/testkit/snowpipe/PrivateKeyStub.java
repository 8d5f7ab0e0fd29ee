package io.nifikinesis.testkit.snowpipe;

import java.security.PrivateKey;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.key.service.api.PrivateKeyService;

/** Gives a TestRunner the key of {@link LocalSnowpipe#privateKey()}, or any other. */
public final class PrivateKeyStub extends AbstractControllerService implements PrivateKeyService {

    private final PrivateKey key;

    public PrivateKeyStub(PrivateKey key) {
        this.key = key;
    }

    @Override
    public PrivateKey getPrivateKey() {
        return key;
    }
}
