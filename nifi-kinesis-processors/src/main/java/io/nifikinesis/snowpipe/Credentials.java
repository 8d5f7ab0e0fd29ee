package io.nifikinesis.snowpipe;

import com.google.common.hash.Hashing;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.nifikinesis.snowpipe.SnowpipeException.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.RSAPublicKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.Locale;
import java.util.function.Supplier;

/** How we prove who we are. */
public sealed interface Credentials {

    /** A fresh token for the account's host. */
    String bearer() throws SnowpipeException;

    /** The user's key signs a JWT, which is exchanged for the ingest host's token. An empty role is the default one. */
    record KeyPair(String account, String user, String role, Supplier<PrivateKey> key) implements Credentials {

        private static final Duration LIFETIME = Duration.ofMinutes(59);

        @Override
        public String bearer() throws SnowpipeException {
            if (!(key.get() instanceof RSAPrivateCrtKey rsa)) {
                throw unusableKey(new IllegalArgumentException("Not an RSA key"));
            }
            String subject = (account.replaceFirst("\\..*", "") + "." + user).toUpperCase(Locale.ROOT);
            Instant now = Instant.now();
            try {
                SignedJWT jwt = new SignedJWT(
                        new JWSHeader(JWSAlgorithm.RS256),
                        new JWTClaimsSet.Builder()
                                .subject(subject)
                                .issuer(subject + ".SHA256:" + fingerprint(rsa))
                                .issueTime(Date.from(now))
                                .expirationTime(Date.from(now.plus(LIFETIME)))
                                .claim("scp", role.isEmpty() ? null : "session:role:" + role)
                                .build());
                jwt.sign(new RSASSASigner(rsa));
                return jwt.serialize();
            } catch (GeneralSecurityException | JOSEException | IllegalArgumentException e) {
                throw unusableKey(e);
            }
        }

        private static String fingerprint(RSAPrivateCrtKey key) throws GeneralSecurityException {
            byte[] publicKey = KeyFactory.getInstance("RSA")
                    .generatePublic(new RSAPublicKeySpec(key.getModulus(), key.getPublicExponent()))
                    .getEncoded();
            return Base64.getEncoder()
                    .encodeToString(Hashing.sha256().hashBytes(publicKey).asBytes());
        }

        private static SnowpipeException unusableKey(Exception cause) {
            return new SnowpipeException(
                    Kind.FINAL,
                    "UNUSABLE_KEY",
                    "Cannot sign in: 'Private Key Service' must hold an RSA key of at least 2048 bits.",
                    cause);
        }
    }

    /** Openflow keeps a token in a file under this directory, and replaces it before it expires. */
    record Managed(Path directory) implements Credentials {

        @Override
        public String bearer() throws SnowpipeException {
            Path workloadIdentity = directory.resolve("serviceaccount/token");
            try {
                return Files.exists(workloadIdentity)
                        ? "WIF.OIDC." + Files.readString(workloadIdentity).strip()
                        : Files.readString(directory.resolve("session/token")).strip();
            } catch (IOException e) {
                throw new SnowpipeException(
                        Kind.FINAL,
                        "NO_MANAGED_TOKEN",
                        "Cannot sign in: there is no token under %s. Outside Openflow, set 'Authentication Strategy' to Key Pair."
                                .formatted(directory),
                        e);
            }
        }
    }
}
