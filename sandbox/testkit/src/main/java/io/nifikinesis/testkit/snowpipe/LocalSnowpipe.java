package io.nifikinesis.testkit.snowpipe;

import static io.nifikinesis.testkit.snowpipe.ColumnType.NUMBER;
import static io.nifikinesis.testkit.snowpipe.ColumnType.TIMESTAMP_NTZ;
import static io.nifikinesis.testkit.snowpipe.ColumnType.VARCHAR;
import static io.nifikinesis.testkit.snowpipe.ColumnType.VARIANT;

import java.security.PrivateKey;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;

/**
 * Snowpipe Streaming on loopback, with one account, user, database and schema. It checks JWT signatures, tokens,
 * continuation tokens, column types and the size and rate limits, skips bad rows, and commits late.
 */
public final class LocalSnowpipe implements AutoCloseable {

    public static final String ACCOUNT = "LOCAL-SANDBOX";
    public static final String USER = "NIFI";
    public static final String DATABASE = "STREAMING";
    public static final String SCHEMA = "PUBLIC";

    private static final Map<String, ColumnType> OPENFLOW_COLUMNS = Map.of(
            "ERROR_MESSAGE", VARCHAR,
            "FAILURE_TIMESTAMP", TIMESTAMP_NTZ,
            "RAW_PAYLOAD", VARCHAR,
            "STRUCTURED_PAYLOAD", VARIANT);
    private static final Map<String, ColumnType> ADDED_COLUMNS = Map.of(
            "FORMAT_VERSION", NUMBER,
            "SOURCE_STREAM", VARCHAR,
            "SHARD_ID", VARCHAR,
            "PARTITION_KEY", VARCHAR,
            "SEQUENCE_NUMBER", VARCHAR,
            "SUBSEQUENCE_NUMBER", NUMBER,
            "ARRIVAL_TIMESTAMP", TIMESTAMP_NTZ);

    private final SnowpipeHandler handler = new SnowpipeHandler();
    private final Server server = new Server();
    private final ServerConnector connector;

    private LocalSnowpipe(int port) {
        HttpConfiguration http = new HttpConfiguration();
        // A quoted name may hold any character, an encoded slash included.
        http.setUriCompliance(UriCompliance.UNSAFE);
        connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
        connector.setHost("127.0.0.1");
        connector.setPort(port);
        server.addConnector(connector);
        server.setHandler(handler);
    }

    public static LocalSnowpipe start() {
        return start(0);
    }

    public static LocalSnowpipe start(int port) {
        LocalSnowpipe snowpipe = new LocalSnowpipe(port);
        LifeCycle.start(snowpipe.server);
        return snowpipe;
    }

    /** For the processor's 'Endpoint Override URL'. */
    public String endpoint() {
        return "http://127.0.0.1:" + connector.getLocalPort();
    }

    public PrivateKey privateKey() {
        return Logins.USER_KEY.getPrivate();
    }

    /** Unencrypted PKCS #8. */
    public String privateKeyPem() {
        String base64 = Base64.getMimeEncoder(64, new byte[] {'\n'})
                .encodeToString(privateKey().getEncoded());
        return "-----BEGIN PRIVATE KEY-----\n" + base64 + "\n-----END PRIVATE KEY-----\n";
    }

    /** A token as an Openflow runtime finds it in a file. It is good as a bearer only behind this prefix. */
    public String newManagedToken(String prefix) {
        return handler.logins.newManagedToken(prefix);
    }

    /** The table of the shipped table.sql. */
    public Table createDeadLetterTable(String name) {
        Map<String, ColumnType> columns = new HashMap<>(OPENFLOW_COLUMNS);
        columns.putAll(ADDED_COLUMNS);
        return createTable(name, columns);
    }

    /** The four-column table of Openflow's guide. */
    public Table createOpenflowTable(String name) {
        return createTable(name, OPENFLOW_COLUMNS);
    }

    /** Names are as Snowflake stores them: upper case, unless they were quoted. */
    public Table createTable(String name, Map<String, ColumnType> columns) {
        Table table = new Table(columns);
        handler.tablesByPipe.put(name + "-STREAMING", table);
        return table;
    }

    /** How long later appends stay uncommitted; 50 ms at first. */
    public void commitDelay(Duration delay) {
        handler.commitDelay = delay;
    }

    public Faults faults() {
        return handler.faults;
    }

    /** Calls of any kind so far, whatever the answer. */
    public int calls() {
        return handler.calls.get();
    }

    /** Appends accepted so far. */
    public int appends() {
        return handler.appends.get();
    }

    /** Calls answered so far with this HTTP error status. */
    public int refusals(int status) {
        return handler.refusals.getOrDefault(status, 0);
    }

    @Override
    public void close() {
        LifeCycle.stop(server);
    }
}
