package io.nifikinesis.aws;

import com.google.common.util.concurrent.RateLimiter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import org.apache.nifi.processors.aws.credentials.provider.AwsCredentialsProviderService;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/**
 * Hands the credentials of NiFi's service to our SDK, afresh for each call, so that rotation needs no restart.
 *
 * <p>The service's provider is kept, because NiFi builds a new one each time that it is asked, with an empty cache and,
 * for a role, a connection pool that is never closed. A provider reads a credentials file only once, so it is replaced
 * when AWS refuses what it gave.
 *
 * <p>The service speaks in the types of the host's SDK and ours is relocated, so only strings can cross, and this class
 * must never name a type that the service returns.
 */
public final class CredentialsBridge implements AwsCredentialsProvider, ExecutionInterceptor {

    /** The service could not supply credentials; it may on a later call. */
    public static final class UnavailableException extends RuntimeException {
        UnavailableException(Throwable cause) {
            super("The credentials service failed: " + cause.getMessage(), cause);
        }
    }

    private static final Method PROVIDER = method(AwsCredentialsProviderService.class, "getAwsCredentialsProvider");
    private static final Method RESOLVE = method(PROVIDER.getReturnType(), "resolveCredentials");
    private static final Method KEY = method(RESOLVE.getReturnType(), "accessKeyId");
    private static final Method SECRET = method(RESOLVE.getReturnType(), "secretAccessKey");
    private static final ClassValue<Optional<Method>> TOKEN = new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> type) {
            return find(type, "sessionToken");
        }
    };

    private static final double REPLACEMENTS_A_SECOND = 0.1;

    private final AwsCredentialsProviderService service;
    private final RateLimiter replacements = RateLimiter.create(REPLACEMENTS_A_SECOND);
    private @Nullable Object provider;

    public CredentialsBridge(AwsCredentialsProviderService service) {
        this.service = service;
    }

    @Override
    public AwsCredentials resolveCredentials() {
        try {
            Object credentials = RESOLVE.invoke(provider());
            String key = (String) KEY.invoke(credentials);
            String secret = (String) SECRET.invoke(credentials);
            if (key == null || secret == null) {
                return AnonymousCredentialsProvider.create().resolveCredentials();
            }
            Optional<Method> token = TOKEN.get(credentials.getClass());
            return token.isPresent()
                    ? AwsSessionCredentials.create(
                            key, secret, (String) token.get().invoke(credentials))
                    : AwsBasicCredentials.create(key, secret);
        } catch (InvocationTargetException e) {
            throw new UnavailableException(e.getTargetException());
        } catch (IllegalAccessException e) {
            throw new UnavailableException(e);
        }
    }

    private synchronized Object provider() throws InvocationTargetException, IllegalAccessException {
        if (provider == null) {
            provider = PROVIDER.invoke(service);
        }
        return provider;
    }

    @Override
    public void onExecutionFailure(Context.FailedExecution context, ExecutionAttributes attributes) {
        if (context.exception() instanceof AwsServiceException refusal
                && AwsFailure.of(refusal).kind() == AwsFailure.Kind.CREDENTIALS
                && replacements.tryAcquire()) {
            synchronized (this) {
                provider = null;
            }
        }
    }

    private static Method method(Class<?> type, String name) {
        return find(type, name).orElseThrow();
    }

    private static Optional<Method> find(Class<?> type, String name) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name) && method.getParameterCount() == 0)
                .findFirst();
    }
}
