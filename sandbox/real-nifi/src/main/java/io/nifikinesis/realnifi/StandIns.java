package io.nifikinesis.realnifi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Two services that the flows name come only with NiFi's full distribution; the sandbox has a stand-in for each. */
public final class StandIns {
    public static final String CREDENTIALS_SERVICE = "io.nifikinesis.standins.StandInCredentialsService";
    public static final String PRIVATE_KEY_SERVICE = "io.nifikinesis.standins.StandInPrivateKeyService";
    /** The credentials in a sandbox NiFi's environment. */
    public static final String ACCESS_KEY = "sandbox";

    public static final String SECRET_KEY = "sandbox-secret";
    public static final String SESSION_TOKEN = "sandbox-session-token";

    static final Map<String, String> BUNDLE =
            Map.of("group", "io.nifikinesis", "artifact", "nifi-kinesis-stand-ins", "version", Checkout.version());
    private static final Map<String, String> BY_REAL_TYPE = Map.of(
            "org.apache.nifi.processors.aws.credentials.provider.service.AWSCredentialsProviderControllerService",
                    CREDENTIALS_SERVICE,
            "org.apache.nifi.key.service.StandardPrivateKeyService", PRIVATE_KEY_SERVICE);

    private StandIns() {}

    /** A flow definition with the types of those two services swapped, and nothing else changed. */
    public static String swapInto(Path flow) {
        JsonNode definition = Rest.parse(Io.get(() -> Files.readAllBytes(flow)));
        for (JsonNode services : definition.findValues("controllerServices")) {
            for (JsonNode service : services) {
                String standIn = BY_REAL_TYPE.get(service.path("type").asText());
                if (standIn != null) {
                    ((ObjectNode) service).put("type", standIn).putPOJO("bundle", BUNDLE);
                }
            }
        }
        return definition.toString();
    }
}
