package io.nifikinesis.testkit;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.RateControl;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/**
 * Kinesis Data Streams and Firehose on one loopback port, over HTTP/1.1 and cleartext HTTP/2, in CBOR and JSON. Limits
 * on size always hold; quotas on rate hold once {@link #setQuotas switched on}. All its threads are named local-aws.
 */
public final class LocalAws implements AutoCloseable {
    /** The region in every ARN. */
    public static final String REGION = "us-east-1";
    /** The caller's account, where streams given by name are found. */
    public static final String ACCOUNT = "123456789012";

    private static final String LOOPBACK = "127.0.0.1";
    private static final int ACCEPT_QUEUE = 4096;

    private final Conditions conditions = new Conditions();
    private final LocalKinesis kinesis = new LocalKinesis(conditions);
    private final LocalFirehose firehose = new LocalFirehose(conditions);
    private final LocalCredentials credentials = new LocalCredentials();
    private final CallLog log = new CallLog();
    private final DynamoDbForwarder dynamoDb = new DynamoDbForwarder();
    private final ExecutorService callThreads = Executors.newThreadPerTaskExecutor(
            Thread.ofVirtual().name("local-aws-call").factory());
    private final Server server;
    private final ServerConnector connector;

    private LocalAws(int port) {
        QueuedThreadPool threads = new QueuedThreadPool(32, 2);
        threads.setName("local-aws");
        threads.setDaemon(true);
        threads.setReservedThreads(0);
        threads.setVirtualThreadsExecutor(callThreads);
        server = new Server(threads, new ScheduledExecutorScheduler("local-aws-timer", true), null);

        HttpConfiguration http = new HttpConfiguration();
        http.setSendDateHeader(false);
        http.setSendServerVersion(false);
        http.setInputBufferSize(64 * 1024);
        HTTP2CServerConnectionFactory http2 = new HTTP2CServerConnectionFactory(http);
        // Stopping a consumer of many shards resets many streams at once, which Jetty would take for a flood.
        http2.setRateControlFactory(new RateControl.Factory() {});
        connector = new ServerConnector(server, 0, 1, new HttpConnectionFactory(http), http2);
        connector.setHost(LOOPBACK);
        connector.setPort(port);
        connector.setAcceptQueueSize(ACCEPT_QUEUE);
        connector.setIdleTimeout(Duration.ofMinutes(10).toMillis());
        server.addConnector(connector);
        server.setHandler(new Handler.Sequence(
                new ControlHandler(conditions, kinesis, firehose, log),
                dynamoDb,
                new AwsHandler(new Operations(kinesis, firehose, conditions), conditions, credentials, log)));
    }

    /** Starts on a free port. */
    public static LocalAws start() {
        return start(0);
    }

    public static LocalAws start(int port) {
        LocalAws aws = new LocalAws(port);
        try {
            aws.server.start();
        } catch (Exception e) {
            aws.close();
            throw new IllegalStateException("Cannot start the local AWS services on port " + port, e);
        }
        return aws;
    }

    /**
     * Runs the services until the process is ended, after printing their endpoint on one line. Arguments, each optional:
     * {@code port=4567 latency=20 quotas=true}. The last two can be changed later through {@code /control}.
     */
    public static void main(String[] args) throws InterruptedException {
        Map<String, String> settings = new HashMap<>(
                Splitter.on(' ').omitEmptyStrings().withKeyValueSeparator('=').split(String.join(" ", args)));
        try (LocalAws aws = start(Integer.parseInt(Objects.requireNonNullElse(settings.remove("port"), "0")))) {
            settings.forEach((name, value) -> ControlHandler.set(aws.conditions, name, value));
            System.out.println(aws.endpoint());
            aws.server.join();
        }
    }

    public URI endpoint() {
        return URI.create("http://" + LOOPBACK + ":" + connector.getLocalPort());
    }

    public LocalKinesis kinesis() {
        return kinesis;
    }

    public LocalFirehose firehose() {
        return firehose;
    }

    public LocalCredentials credentials() {
        return credentials;
    }

    /** Switches AWS's read, write and call rates on or off. They start off. */
    public void setQuotas(boolean on) {
        conditions.quotas = on;
    }

    /** The time added to each call's round trip. */
    public void setLatency(Duration latency) {
        conditions.latency = latency;
    }

    /** How far the services' clock is ahead of this machine's. Past 15 minutes, uncorrected signatures are refused. */
    public void setClockOffset(Duration offset) {
        conditions.clockOffset = offset;
    }

    /** The services' clock. */
    public Instant now() {
        return Instant.ofEpochMilli(conditions.now());
    }

    /** Passes DynamoDB calls on to an emulator at this endpoint. */
    public void forwardDynamoDb(URI endpoint) {
        dynamoDb.forwardTo(endpoint);
    }

    @CanIgnoreReturnValue
    public Fault inject(Fault fault) {
        conditions.faults.removeIf(Fault::isRemoved);
        conditions.faults.add(fault);
        return fault;
    }

    public void clearFaults() {
        conditions.faults.forEach(Fault::remove);
        conditions.faults.removeIf(Fault::isRemoved);
    }

    /** Tells the listener of each call as it arrives, before it acts, on the call's own thread. */
    public void onCall(Consumer<Call> listener) {
        log.listeners.add(listener);
    }

    /** The calls that have arrived, refused ones included. */
    public long calls() {
        return log.count(operation -> true, shardId -> true);
    }

    public long calls(Operation operation) {
        return log.count(operation::equals, shardId -> true);
    }

    public long calls(Operation operation, String shardId) {
        return log.count(operation::equals, shardId::equals);
    }

    /** The calls that were answered with this error. */
    public long refusedCalls(AwsError error) {
        return log.errors.getOrDefault(error, new LongAdder()).sum();
    }

    public int mostCallsInFlight() {
        return log.mostInFlight.get();
    }

    /** The entries of puts, to Kinesis or Firehose, that were stored. */
    public long acceptedEntries() {
        return conditions.acceptedEntries.sum();
    }

    /** The entries of puts that a quota or a fault rejected one by one. */
    public long rejectedEntries() {
        return conditions.rejectedEntries.sum();
    }

    public void resetCounts() {
        log.reset();
        conditions.acceptedEntries.reset();
        conditions.rejectedEntries.reset();
    }

    public int openConnections() {
        return connector.getConnectedEndPoints().size();
    }

    @Override
    public void close() {
        // Closing the sockets first spares the wait for HTTP/2 clients to say goodbye.
        connector.getConnectedEndPoints().forEach(EndPoint::close);
        try {
            server.stop();
        } catch (Exception e) {
            throw new IllegalStateException("Cannot stop the local AWS services", e);
        } finally {
            callThreads.shutdownNow();
        }
    }
}
