package io.nifikinesis.aws;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import org.apache.nifi.processors.aws.credentials.provider.AwsCredentialsProviderService;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/**
 * Hands the credentials of NiFi's service to our SDK, afresh for each call, so that rotation needs no restart.
 *
 * <p>The service speaks in the types of the host's SDK and ours is relocated, so only strings can cross, and this class
 * must never name a type that the service returns.
 */
public final class CredentialsBridge implements AwsCredentialsProvider {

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

    private final AwsCredentialsProviderService service;

    public CredentialsBridge(AwsCredentialsProviderService service) {
        this.service = service;
    }

    @Override
    public AwsCredentials resolveCredentials() {
        try {
            Object credentials = RESOLVE.invoke(PROVIDER.invoke(service));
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

    private static Method method(Class<?> type, String name) {
        return find(type, name).orElseThrow();
    }

    private static Optional<Method> find(Class<?> type, String name) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name) && method.getParameterCount() == 0)
                .findFirst();
    }
}
