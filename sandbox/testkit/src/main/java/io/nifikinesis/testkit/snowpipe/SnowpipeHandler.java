package io.nifikinesis.testkit.snowpipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.URIUtil;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** The REST calls: host discovery, token exchange, and open, append and status of named channels. */
final class SnowpipeHandler extends Handler.Abstract {

    private static final int MAX_BODY_BYTES = 4 << 20;
    private static final String PIPE = "databases/([^/]+)/schemas/([^/]+)/pipes/([^/:]+)";
    private static final Pattern OPEN = Pattern.compile("PUT /v2/streaming/" + PIPE + "/channels/([^/]+)");
    private static final Pattern APPEND = Pattern.compile("POST /v2/streaming/data/" + PIPE + "/channels/([^/]+)/rows");
    private static final Pattern STATUS = Pattern.compile("POST /v2/streaming/" + PIPE + ":bulk-channel-status");

    final Map<String, Table> tablesByPipe = new ConcurrentHashMap<>();
    final Logins logins = new Logins();
    final Faults faults = new Faults(tablesByPipe.values(), logins);
    final AtomicInteger calls = new AtomicInteger();
    final AtomicInteger appends = new AtomicInteger();
    final Map<Integer, Integer> refusals = new ConcurrentHashMap<>();
    volatile Duration commitDelay = Duration.ofMillis(50);

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        byte[] body = Content.Source.asInputStream(request).readAllBytes();
        calls.incrementAndGet();
        if (faults.isSilent()) {
            return true;
        }
        String reply;
        try {
            faults.beforeCall();
            reply = answer(request, body);
        } catch (Refusal | IOException e) {
            Refusal refusal = e instanceof Refusal known ? known : new Refusal(400, "ERR_MALFORMED_REQUEST");
            refusals.merge(refusal.status, 1, Integer::sum);
            response.setStatus(refusal.status);
            reply = object().put("code", refusal.code).put("message", "").toString();
        }
        if (reply == null) {
            request.getConnectionMetaData().getConnection().getEndPoint().close();
            callback.succeeded();
        } else {
            response.getHeaders()
                    .put(HttpHeader.CONTENT_TYPE, reply.startsWith("{") ? "application/json" : "text/plain");
            Content.Sink.write(response, true, reply, callback);
        }
        return true;
    }

    /** Null if the reply is lost. */
    private @Nullable String answer(Request request, byte[] body) throws IOException {
        String call = request.getMethod() + " " + request.getHttpURI().getPath();
        String bearer = header(request, HttpHeader.AUTHORIZATION).replaceFirst("^Bearer (.+)|.*", "$1");
        String ingestHost = "127.0.0.1:" + Request.getLocalPort(request);
        if (call.equals("GET /v2/streaming/hostname")) {
            logins.checkAccountCall(bearer);
            return ingestHost;
        }
        if (call.equals("POST /oauth/token")) {
            Fields form = new Fields();
            UrlEncoded.decodeTo(new String(body, UTF_8), form::add, UTF_8);
            require(header(request, HttpHeader.CONTENT_TYPE).startsWith("application/x-www-form-urlencoded"));
            require("urn:ietf:params:oauth:grant-type:jwt-bearer".equals(form.getValue("grant_type")));
            require(ingestHost.equals(form.getValue("scope")));
            return logins.exchange(bearer);
        }
        logins.checkIngestCall(bearer);
        Matcher path = OPEN.matcher(call);
        if (path.matches()) {
            return open(path, Variants.JSON.readTree(body));
        }
        if (path.usePattern(APPEND).matches()) {
            return append(path, request, body);
        }
        if (path.usePattern(STATUS).matches()) {
            return status(path, Variants.JSON.readTree(body));
        }
        throw new Refusal(404, "ERR_NOT_FOUND");
    }

    private String open(Matcher path, JsonNode options) {
        Table table = table(path);
        synchronized (table) {
            Channel channel = table.channels().computeIfAbsent(name(path.group(4)), name -> new Channel(name, table));
            String token = channel.open(options.path("fail_on_uncommitted_rows").asBoolean());
            return object().put("next_continuation_token", token)
                    .set("channel_status", channel.status())
                    .toString();
        }
    }

    private @Nullable String append(Matcher path, Request request, byte[] body) throws IOException {
        faults.beforeAppend();
        if (body.length > MAX_BODY_BYTES) {
            throw new Refusal(413, "ERR_PAYLOAD_TOO_LARGE");
        }
        require(header(request, HttpHeader.CONTENT_TYPE).startsWith("application/x-ndjson"));
        List<String> rows = rows(body, header(request, HttpHeader.CONTENT_ENCODING));
        Fields query = Request.extractQueryParameters(request);
        String offsetToken = query.getValue(query.get("offsetToken") == null ? "endOffsetToken" : "offsetToken");
        Table table = table(path);
        synchronized (table) {
            Channel channel = table.channels().get(name(path.group(4)));
            if (channel == null) {
                throw new Refusal(404, "ERR_CHANNEL_DOES_NOT_EXIST_OR_IS_NOT_AUTHORIZED");
            }
            String next = channel.append(
                    Objects.toString(query.getValue("continuationToken")), rows, offsetToken, commitDelay);
            appends.incrementAndGet();
            return faults.afterAppend(channel)
                    ? null
                    : object().put("next_continuation_token", next).toString();
        }
    }

    /** Unlike those in a path, these names are case-sensitive. */
    private String status(Matcher path, JsonNode query) {
        Table table = table(path);
        ObjectNode reply = object();
        ObjectNode statuses = reply.putObject("channel_statuses");
        synchronized (table) {
            for (JsonNode name : query.path("channel_names")) {
                Channel channel = table.channels().get(name.asText());
                if (channel != null) {
                    statuses.set(name.asText(), channel.status());
                }
            }
        }
        return reply.toString();
    }

    private static List<String> rows(byte[] body, String encoding) throws IOException {
        require(encoding.isEmpty() || encoding.equals("gzip"));
        InputStream sent = new ByteArrayInputStream(body);
        try (InputStream in = encoding.isEmpty() ? sent : new GZIPInputStream(sent)) {
            String text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(in.readAllBytes()))
                    .toString();
            require(text.endsWith("\n"));
            return text.lines().toList();
        }
    }

    private Table table(Matcher path) {
        Table table = tablesByPipe.get(name(path.group(3)));
        if (table == null
                || !name(path.group(1)).equals(LocalSnowpipe.DATABASE)
                || !name(path.group(2)).equals(LocalSnowpipe.SCHEMA)) {
            throw new Refusal(404, "ERR_PIPE_DOES_NOT_EXIST_OR_NOT_AUTHORIZED");
        }
        return table;
    }

    private static String name(String segment) {
        String name = URIUtil.decodePath(segment);
        return name.matches("\".+\"") ? name.substring(1, name.length() - 1) : name.toUpperCase(Locale.ROOT);
    }

    private static String header(Request request, HttpHeader name) {
        return Objects.toString(request.getHeaders().get(name), "");
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new Refusal(400, "ERR_MALFORMED_REQUEST");
        }
    }

    private static ObjectNode object() {
        return Variants.JSON.createObjectNode();
    }
}
