package io.nifikinesis.flows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.nifi.flow.Bundle;

/** A type of processor or controller service, and the NAR that holds it. */
record Extension(String type, String group, String artifact, String version) {
    /** The oldest NiFi that the flows run on. A later one substitutes its own bundles and renames their properties. */
    private static final String NIFI_VERSION = "2.3.0";

    static final Extension CREDENTIALS =
            nifi("processors.aws.credentials.provider.service.AWSCredentialsProviderControllerService", "nifi-aws-nar");
    static final Extension PRIVATE_KEY = nifi("key.service.StandardPrivateKeyService", "nifi-key-service-nar");
    static final Extension JSON_READER = nifi("json.JsonTreeReader", "nifi-record-serialization-services-nar");
    static final Extension JSON_WRITER = nifi("json.JsonRecordSetWriter", "nifi-record-serialization-services-nar");

    static Extension processor(String simpleName) {
        try {
            String version = Resources.toString(Resources.getResource(Extension.class, "version.txt"), UTF_8);
            return new Extension(
                    "io.nifikinesis.processors." + simpleName, "io.nifikinesis", "nifi-kinesis-nar", version.strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String simpleName() {
        return type.substring(type.lastIndexOf('.') + 1);
    }

    Bundle bundle() {
        return new Bundle(group, artifact, version);
    }

    private static Extension nifi(String type, String artifact) {
        return new Extension("org.apache.nifi." + type, "org.apache.nifi", artifact, NIFI_VERSION);
    }
}
