package io.nifikinesis.testkit.snowpipe;

import com.google.common.hash.Hashing;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.interfaces.RSAPublicKey;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Checks the user's JWT on the account's calls, and the scoped token on all others. */
final class Logins {

    /** One key for all services in a JVM, since making one is slow. */
    static final KeyPair USER_KEY = newKey();

    private static final String SUBJECT = LocalSnowpipe.ACCOUNT + "." + LocalSnowpipe.USER;
    private static final String ISSUER = SUBJECT + ".SHA256:"
            + Base64.getEncoder()
                    .encodeToString(Hashing.sha256()
                            .hashBytes(USER_KEY.getPublic().getEncoded())
                            .asBytes());

    private final Set<String> scopedTokens = ConcurrentHashMap.newKeySet();
    private final Set<String> managedTokens = ConcurrentHashMap.newKeySet();

    void checkAccountCall(String bearer) {
        if (!managedTokens.contains(bearer)) {
            checkJwt(bearer);
        }
    }

    void checkIngestCall(String bearer) {
        if (!scopedTokens.contains(bearer) && !managedTokens.contains(bearer)) {
            throw new Refusal(401, "ERR_INVALID_TOKEN");
        }
    }

    String exchange(String jwt) {
        checkJwt(jwt);
        String token = "scoped-" + UUID.randomUUID();
        scopedTokens.add(token);
        return token;
    }

    String newManagedToken(String prefix) {
        String token = "managed-" + UUID.randomUUID();
        managedTokens.add(prefix + token);
        return token;
    }

    void expireTokens() {
        scopedTokens.clear();
        managedTokens.clear();
    }

    private static void checkJwt(String text) {
        try {
            SignedJWT jwt = SignedJWT.parse(text);
            JWTClaimsSet claims = jwt.getJWTClaimsSet();
            Instant now = Instant.now();
            if (JWSAlgorithm.RS256.equals(jwt.getHeader().getAlgorithm())
                    && jwt.verify(new RSASSAVerifier((RSAPublicKey) USER_KEY.getPublic()))
                    && SUBJECT.equals(claims.getSubject())
                    && ISSUER.equals(claims.getIssuer())
                    && claims.getIssueTime() != null
                    && claims.getIssueTime().toInstant().isAfter(now.minus(Duration.ofHours(1)))
                    && claims.getExpirationTime() != null
                    && claims.getExpirationTime().toInstant().isAfter(now)) {
                return;
            }
        } catch (ParseException | JOSEException e) {
            // Refused below, like any other bad token.
        }
        throw new Refusal(401, "390144");
    }

    private static KeyPair newKey() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return generator.generateKeyPair();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
