package io.nifikinesis.aws;

import io.nifikinesis.aws.AwsSettings.HttpProxy;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.client.config.SdkAdvancedAsyncClientOption;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.http.nio.netty.Http2Configuration;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.http.nio.netty.SdkEventLoopGroup;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.firehose.FirehoseClient;
import software.amazon.awssdk.services.kinesis.KinesisAsyncClient;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/**
 * Makes SDK clients on one connection pool, and closes them all. Each method makes a new client.
 *
 * <p>The SDK's retries are off, because they would multiply ours. Calls block: make them on virtual threads, where an
 * interrupt ends a call at once.
 */
public final class AwsClients implements AutoCloseable {

    /** Callers bound their own calls; the pool must not add a queue of its own. */
    private static final int MAX_CONNECTIONS = 10_000;

    private final AwsSettings settings;
    private final SdkHttpClient http;
    private final Deque<SdkAutoCloseable> opened = new ArrayDeque<>();

    public AwsClients(AwsSettings settings) {
        this.settings = settings;
        Apache5HttpClient.Builder builder = Apache5HttpClient.builder()
                .connectionTimeout(settings.timeout())
                .socketTimeout(settings.timeout())
                .maxConnections(MAX_CONNECTIONS)
                .expectContinueEnabled(false)
                .useIdleConnectionReaper(false);
        HttpProxy proxy = settings.proxy();
        if (proxy != null) {
            builder.proxyConfiguration(ProxyConfiguration.builder()
                    .endpoint(URI.create("http://" + proxy))
                    .username(proxy.user())
                    .password(proxy.password())
                    .useSystemPropertyValues(false)
                    .useEnvironmentVariableValues(false)
                    .build());
        }
        http = keep(builder.build());
    }

    public KinesisClient kinesis(ExecutionInterceptor... interceptors) {
        return keep(configure(KinesisClient.builder().httpClient(http), interceptors)
                .build());
    }

    public FirehoseClient firehose() {
        return keep(configure(FirehoseClient.builder().httpClient(http)).build());
    }

    public DynamoDbClient dynamoDb() {
        return keep(configure(DynamoDbClient.builder().httpClient(http)).build());
    }

    /**
     * The HTTP/2 client that subscriptions need. Its callbacks run on I/O threads and must not block.
     *
     * @param windowBytes what a subscription may have on the wire beyond what has been read
     */
    public KinesisAsyncClient kinesisStreaming(int windowBytes, ExecutionInterceptor interceptor) {
        // Our own group, since the SDK's shared one lingers for two seconds when it closes.
        SdkEventLoopGroup loops = SdkEventLoopGroup.builder()
                .numberOfThreads(Math.min(4, Runtime.getRuntime().availableProcessors()))
                .build();
        keep(() -> loops.eventLoopGroup()
                .shutdownGracefully(0, 1, TimeUnit.SECONDS)
                .awaitUninterruptibly(1_000));
        NettyNioAsyncHttpClient.Builder netty = NettyNioAsyncHttpClient.builder()
                .eventLoopGroup(loops)
                .protocol(Protocol.HTTP2)
                .maxConcurrency(MAX_CONNECTIONS)
                .connectionTimeout(settings.timeout())
                // A subscription that we hold back is silent too, so its reader keeps the time.
                .readTimeout(Duration.ZERO)
                .http2Configuration(Http2Configuration.builder()
                        // Subscriptions that are held back would use up a shared connection's window.
                        .maxStreams(1L)
                        .initialWindowSize(windowBytes)
                        .healthCheckPingPeriod(settings.timeout())
                        .build());
        HttpProxy proxy = settings.proxy();
        if (proxy != null) {
            netty.proxyConfiguration(software.amazon.awssdk.http.nio.netty.ProxyConfiguration.builder()
                    .scheme("http")
                    .host(proxy.host())
                    .port(proxy.port())
                    .username(proxy.user())
                    .password(proxy.password())
                    .useSystemPropertyValues(false)
                    .useEnvironmentVariableValues(false)
                    .build());
        }
        return keep(configure(KinesisAsyncClient.builder().httpClient(keep(netty.build())), interceptor)
                .asyncConfiguration(async ->
                        async.advancedOption(SdkAdvancedAsyncClientOption.FUTURE_COMPLETION_EXECUTOR, Runnable::run))
                .build());
    }

    private <B extends AwsClientBuilder<B, ?>> B configure(B builder, ExecutionInterceptor... interceptors) {
        List<ExecutionInterceptor> all = new ArrayList<>(List.of(interceptors));
        if (settings.credentials() instanceof CredentialsBridge bridge) {
            all.add(bridge);
        }
        return builder.region(Region.of(settings.region()))
                .endpointOverride(settings.endpoint())
                .credentialsProvider(settings.credentials())
                .overrideConfiguration(client ->
                        client.retryStrategy(AwsRetryStrategy.doNotRetry()).executionInterceptors(all));
    }

    private synchronized <T extends SdkAutoCloseable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }

    @Override
    public synchronized void close() {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }
}
