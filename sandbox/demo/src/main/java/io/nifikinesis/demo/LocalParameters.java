package io.nifikinesis.demo;

import com.google.common.collect.ImmutableMap;
import io.nifikinesis.realnifi.Service;
import io.nifikinesis.realnifi.StandIns;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import java.net.URI;
import java.util.Map;

/** The settings that point a shipped flow, or one processor, at the local services. */
public final class LocalParameters {
    /** The default of the flows' parameter DLQ Table. */
    public static final String TABLE = "PIPELINE_DLQ";

    private LocalParameters() {}

    /** For a flow that has its own credentials service. Later maps win. */
    @SafeVarargs
    public static Map<String, String> kinesis(URI endpoint, Map<String, String>... more) {
        ImmutableMap.Builder<String, String> parameters = ImmutableMap.<String, String>builder()
                .put("Kinesis Endpoint", endpoint.toString())
                .put("AWS Region", LocalAws.REGION)
                .put("AWS Access Key ID", StandIns.ACCESS_KEY)
                .put("AWS Secret Access Key", StandIns.SECRET_KEY);
        for (Map<String, String> values : more) {
            parameters.putAll(values);
        }
        return parameters.buildKeepingLast();
    }

    /** The properties of an AWS processor that is added by hand. Those that are given win. */
    public static Map<String, String> processor(Service credentials, URI endpoint, Map<String, String> properties) {
        return ImmutableMap.<String, String>builder()
                .put("AWS Credentials Provider Service", credentials.id())
                .put("Region", LocalAws.REGION)
                .put("Endpoint Override URL", endpoint.toString())
                .putAll(properties)
                .buildKeepingLast();
    }

    public static Map<String, String> snowflake(LocalSnowpipe snowpipe) {
        return Map.of(
                "Snowflake Endpoint", snowpipe.endpoint(),
                "Snowflake Account", LocalSnowpipe.ACCOUNT,
                "Snowflake User", LocalSnowpipe.USER,
                "Snowflake Private Key", snowpipe.privateKeyPem(),
                "DLQ Database", LocalSnowpipe.DATABASE,
                "DLQ Schema", LocalSnowpipe.SCHEMA);
    }
}
