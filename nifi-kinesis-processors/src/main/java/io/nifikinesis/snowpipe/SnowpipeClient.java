package io.nifikinesis.snowpipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nifikinesis.aws.AwsSettings.HttpProxy;
import io.nifikinesis.snowpipe.SnowpipeException.Kind;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The REST calls, each signed in and made once. For one thread at a time. */
public final class SnowpipeClient implements AutoCloseable {

    private static final Duration LOGIN_LIFETIME = Duration.ofMinutes(50);
    private static final String SESSION_HEADER = "x-snowflake-session";

    /** What the next append to a channel must carry. Snowflake's own client echoes the session header too. */
    record Cursor(
            String channel,
            String continuationToken,
            @Nullable String session) {}

    record Opened(Cursor cursor, ChannelStatus status) {}

    private record Login(URI ingestHost, @Nullable String scopedToken, Deadline expiry) {
        @Override
        public String toString() {
            return ingestHost.toString();
        }
    }

    private final URI account;
    private final Credentials credentials;
    private final Http http;
    private @Nullable Login login;

    public SnowpipeClient(URI account, Credentials credentials, @Nullable HttpProxy proxy) {
        this.account = account;
        this.credentials = credentials;
        this.http = new Http(proxy);
    }

    /** Returns the host that takes this account's rows. */
    public String signIn(Patience patience) throws SnowpipeException {
        return login(patience).ingestHost().getAuthority();
    }

    /** Opens a channel and sends nothing, which shows that the pipe exists and may be written. */
    public void checkAccess(Pipe pipe, String channel, Patience patience) throws SnowpipeException {
        open(pipe, channel, false, patience);
    }

    /** Opening discards uncommitted rows, unless it is told to fail instead. */
    Opened open(Pipe pipe, String channel, boolean failOnUncommittedRows, Patience patience) throws SnowpipeException {
        ObjectNode options = JsonNodeFactory.instance.objectNode();
        HttpResponse<String> reply = ingest(
                "open a channel of " + pipe,
                "/v2/streaming/%s/channels/%s?requestId=%s"
                        .formatted(pipe.path(), Names.encode(channel), UUID.randomUUID()),
                json("PUT", options.put("fail_on_uncommitted_rows", failOnUncommittedRows)),
                patience);
        ChannelStatus status = ChannelStatus.of(channel, Http.json(reply.body()).path("channel_status"));
        return new Opened(cursor(status.name(), reply, null), status);
    }

    Cursor append(Pipe pipe, Cursor cursor, Append rows, String startToken, String endToken, Patience patience)
            throws SnowpipeException {
        HttpRequest.Builder request = HttpRequest.newBuilder()
                .header("Content-Type", "application/x-ndjson")
                .header("Content-Encoding", "gzip")
                .header("x-snowflake-uncompressed-content-length", String.valueOf(rows.plainBytes()))
                .POST(BodyPublishers.ofByteArray(rows.gzipped()));
        if (cursor.session() != null) {
            request.header(SESSION_HEADER, cursor.session());
        }
        // The same for each try of one append.
        UUID requestId = UUID.nameUUIDFromBytes((cursor.continuationToken() + endToken).getBytes(UTF_8));
        String path =
                "/v2/streaming/data/%s/channels/%s/rows?continuationToken=%s&startOffsetToken=%s&endOffsetToken=%s&requestId=%s"
                        .formatted(
                                pipe.path(),
                                Names.encode(cursor.channel()),
                                Names.encode(cursor.continuationToken()),
                                Names.encode(startToken),
                                Names.encode(endToken),
                                requestId);
        return cursor(cursor.channel(), ingest("send rows to " + pipe, path, request, patience), cursor.session());
    }

    ChannelStatus status(Pipe pipe, String channel, Patience patience) throws SnowpipeException {
        ObjectNode query = JsonNodeFactory.instance.objectNode();
        query.putArray("channel_names").add(channel);
        HttpResponse<String> reply = ingest(
                "learn what " + pipe + " has committed",
                "/v2/streaming/%s:bulk-channel-status?requestId=%s".formatted(pipe.path(), UUID.randomUUID()),
                json("POST", query),
                patience);
        return ChannelStatus.of(
                channel, Http.json(reply.body()).path("channel_statuses").path(channel));
    }

    /** A refused token is renewed once; a refused call had no effect, so it can be made again. */
    private HttpResponse<String> ingest(String call, String path, HttpRequest.Builder request, Patience patience)
            throws SnowpipeException {
        for (boolean renewed = false; ; renewed = true) {
            try {
                Login current = login(patience);
                request.uri(current.ingestHost().resolve(path));
                String bearer = current.scopedToken() == null ? credentials.bearer() : current.scopedToken();
                return http.send(call, request, bearer, patience);
            } catch (SnowpipeException e) {
                if (e.kind() != Kind.UNAUTHENTICATED) {
                    throw e;
                }
                login = null;
                if (renewed) {
                    throw e.asFinal();
                }
            }
        }
    }

    private Login login(Patience patience) throws SnowpipeException {
        if (login == null || login.expiry().passed()) {
            String bearer = credentials.bearer();
            String host = Names.host(askAccount(
                    "hostname", HttpRequest.newBuilder(account.resolve("/v2/streaming/hostname")), bearer, patience));
            if (!host.matches("[a-z0-9.-]+(:\\d+)?")) {
                throw new SnowpipeException(
                        Kind.FINAL,
                        "NOT_SNOWFLAKE",
                        "Cannot sign in: %s did not name an ingest host. Check 'Account' and 'Endpoint Override URL'."
                                .formatted(account.getHost()));
            }
            String scopedToken = switch (credentials) {
                case Credentials.KeyPair keyPair -> askAccount("token", exchange(host), bearer, patience);
                case Credentials.Managed managed -> null;
            };
            login = new Login(URI.create(account.getScheme() + "://" + host), scopedToken, Deadline.in(LOGIN_LIFETIME));
        }
        return login;
    }

    private HttpRequest.Builder exchange(String ingestHost) {
        return HttpRequest.newBuilder(account.resolve("/oauth/token"))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString("grant_type=%s&scope=%s"
                        .formatted(
                                Names.encode("urn:ietf:params:oauth:grant-type:jwt-bearer"),
                                Names.encode(ingestHost))));
    }

    /** Snowflake answers in plain text, though its reference shows an object with this field. */
    private String askAccount(String field, HttpRequest.Builder request, String bearer, Patience patience)
            throws SnowpipeException {
        if (credentials instanceof Credentials.KeyPair) {
            request.header("X-Snowflake-Authorization-Token-Type", "KEYPAIR_JWT");
        }
        String body =
                http.send("sign in to Snowflake", request, bearer, patience).body();
        return Http.json(body).path(field).asText(body.strip());
    }

    private static HttpRequest.Builder json(String method, JsonNode body) {
        return HttpRequest.newBuilder()
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(body.toString()));
    }

    private static Cursor cursor(String channel, HttpResponse<String> reply, @Nullable String session) {
        return new Cursor(
                channel,
                Http.json(reply.body()).path("next_continuation_token").asText(),
                reply.headers().firstValue(SESSION_HEADER).orElse(session));
    }

    @Override
    public void close() {
        http.close();
    }
}
