package io.nifikinesis.aws;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;

/** What went wrong with a call or an entry, classed once for every caller. Its text is safe to log. */
public record AwsFailure(Kind kind, String code, String message) {

    public enum Kind {
        /** A quota was exceeded; nothing was stored. */
        THROTTLED,
        /** The network, a time-out or a fault of the service, which may have acted all the same. */
        TRANSIENT,
        /** An iterator or page token has run out; get a new one. */
        EXPIRED,
        NOT_FOUND,
        IN_USE,
        /** The identity lacks a permission. */
        DENIED,
        /** The credentials are missing, expired or wrong. */
        CREDENTIALS,
        /** The service refused an argument: an entry's size or key, or a sequence number. */
        INVALID_REQUEST,
        /** Anything else that only a person can put right, such as a disabled KMS key. */
        CONFIGURATION
    }

    private static final int MAX_MESSAGE_LENGTH = 500;
    private static final String CERTIFICATE_REFUSED = "CertificateRefused";

    public static AwsFailure of(Throwable thrown) {
        List<Throwable> chain = Throwables.getCausalChain(thrown);
        for (Throwable cause : chain) {
            if (cause instanceof CredentialsBridge.UnavailableException) {
                return bounded(Kind.CREDENTIALS, "CredentialsUnavailable", cause.getMessage());
            }
            if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
                return bounded(Kind.CONFIGURATION, CERTIFICATE_REFUSED, cause.getMessage());
            }
            if (cause instanceof AwsServiceException refusal) {
                AwsErrorDetails details = refusal.awsErrorDetails();
                String code = details == null ? null : details.errorCode();
                return of(
                        Objects.requireNonNullElse(code, "HTTP " + refusal.statusCode()),
                        details == null ? refusal.getMessage() : details.errorMessage(),
                        refusal.statusCode());
            }
        }
        boolean transport = chain.stream()
                .anyMatch(cause -> cause instanceof IOException
                        || cause instanceof TimeoutException
                        || cause instanceof SdkClientException);
        Throwable root = chain.getLast();
        // A parser that meets a cut-off reply quotes what it was reading.
        String message = root.getClass().getName().contains(".jackson.") ? "The reply was damaged" : root.getMessage();
        return bounded(
                transport ? Kind.TRANSIENT : Kind.CONFIGURATION, root.getClass().getSimpleName(), message);
    }

    /** One rejected entry of a call that succeeded. */
    public static AwsFailure ofEntry(String code, @Nullable String message) {
        return of(code, message, 200);
    }

    private static AwsFailure of(String code, @Nullable String message, int status) {
        Kind kind = switch (code.replaceFirst("Exception$", "")) {
            case "ProvisionedThroughputExceeded",
                    "LimitExceeded",
                    "Throttling",
                    "KMSThrottling",
                    "ServiceUnavailable",
                    "RequestLimitExceeded" -> Kind.THROTTLED;
            case "InternalFailure", "RequestTimeout" -> Kind.TRANSIENT;
            case "ExpiredIterator", "ExpiredNextToken" -> Kind.EXPIRED;
            case "ResourceNotFound" -> Kind.NOT_FOUND;
            case "ResourceInUse" -> Kind.IN_USE;
            case "AccessDenied" -> Kind.DENIED;
            case "ExpiredToken",
                    "UnrecognizedClient",
                    "InvalidClientTokenId",
                    "InvalidSignature",
                    "IncompleteSignature",
                    "MissingAuthenticationToken" -> Kind.CREDENTIALS;
            case "InvalidArgument", "Validation" -> Kind.INVALID_REQUEST;
            default -> byStatus(status);
        };
        // AWS explains a bad signature by quoting the request, session token and all.
        return bounded(kind, code, code.contains("Signature") ? "The request's signature was refused" : message);
    }

    private static Kind byStatus(int status) {
        return switch (status) {
            case 408 -> Kind.TRANSIENT;
            case 413 -> Kind.INVALID_REQUEST;
            case 429 -> Kind.THROTTLED;
            default -> status >= 500 ? Kind.TRANSIENT : Kind.CONFIGURATION;
        };
    }

    private static AwsFailure bounded(Kind kind, String code, @Nullable String message) {
        return new AwsFailure(kind, code, Ascii.truncate(Objects.toString(message, code), MAX_MESSAGE_LENGTH, "..."));
    }

    /** Whether the same request may work a moment later with no one's help. */
    public boolean isRetryable() {
        return kind == Kind.THROTTLED || kind == Kind.TRANSIENT;
    }

    /** The cause and the remedy, for an operator, given the IAM action of the call, such as kinesis:GetRecords. */
    public String explain(String action) {
        String remedy = switch (kind) {
            case THROTTLED -> "If this lasts, add capacity or reduce what other clients ask of it.";
            case TRANSIENT -> "If this lasts, check the network, the proxy and 'Endpoint Override URL'.";
            case NOT_FOUND -> "Check the name, the account and 'Region'.";
            case DENIED -> "Grant " + action + " to the identity in 'AWS Credentials Provider Service'.";
            case CREDENTIALS -> "Renew or correct the credentials in 'AWS Credentials Provider Service'.";
            case CONFIGURATION -> configurationRemedy();
            case EXPIRED, IN_USE, INVALID_REQUEST -> "";
        };
        return "%s failed with %s (%s). %s"
                .formatted(action, code, message, remedy)
                .strip();
    }

    private String configurationRemedy() {
        if (code.equals(CERTIFICATE_REFUSED)) {
            return "Check 'Endpoint Override URL', or add the certificate's issuer to the trust store of NiFi's JVM.";
        }
        return code.startsWith("KMS")
                ? "Check that the stream's KMS key is enabled and that this identity may use it."
                : "";
    }
}
