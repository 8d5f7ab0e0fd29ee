package io.nifikinesis.testkit;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.jspecify.annotations.Nullable;

/** Which credentials the services accept: any, until told otherwise. Signatures are not recomputed. */
public final class LocalCredentials {
    private static final Pattern ACCESS_KEY = Pattern.compile("Credential=([^/]+)/");
    private static final DateTimeFormatter SIGNING_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssX", Locale.ROOT);
    private static final Duration MAX_SKEW = Duration.ofMinutes(15);

    private final Set<String> expired = ConcurrentHashMap.newKeySet();
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Set<String> accepted;

    LocalCredentials() {}

    /** Other access keys get UnrecognizedClientException. */
    public void acceptOnly(String... accessKeys) {
        accepted = Set.of(accessKeys);
    }

    /** Calls with this access key or session token get ExpiredTokenException. */
    public void expire(String accessKeyOrSessionToken) {
        expired.add(accessKeyOrSessionToken);
    }

    /** Undoes {@link #acceptOnly} and {@link #expire}. */
    public void acceptAll() {
        accepted = null;
        expired.clear();
    }

    /** Every access key and session token that a call has carried. */
    public Set<String> seen() {
        return Set.copyOf(seen);
    }

    void check(HttpFields headers, long now) {
        Matcher credential = ACCESS_KEY.matcher(Objects.requireNonNullElse(headers.get(HttpHeader.AUTHORIZATION), ""));
        String signedAt = headers.get("X-Amz-Date");
        if (!credential.find() || signedAt == null) {
            throw AwsError.MISSING_AUTHENTICATION_TOKEN.with("Missing Authentication Token");
        }
        String accessKey = credential.group(1);
        String token = Objects.requireNonNullElse(headers.get("X-Amz-Security-Token"), accessKey);
        seen.add(accessKey);
        seen.add(token);
        if (expired.contains(accessKey) || expired.contains(token)) {
            throw AwsError.EXPIRED_TOKEN.with("The security token included in the request is expired");
        }
        Set<String> known = accepted;
        if (known != null && !known.contains(accessKey)) {
            throw AwsError.UNRECOGNIZED_CLIENT.with("The security token included in the request is invalid.");
        }
        if (Math.abs(SIGNING_TIME.parse(signedAt, Instant::from).toEpochMilli() - now) > MAX_SKEW.toMillis()) {
            throw AwsError.INVALID_SIGNATURE.with(
                    "Signature expired: " + signedAt + " is more than 15 min. from " + Instant.ofEpochMilli(now));
        }
    }
}
