package io.nifikinesis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.math.BigInteger;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** The 128-bit numbers that place a record in a shard. */
final class HashKeys {
    static final BigInteger SPACE = BigInteger.ONE.shiftLeft(128);

    private static final Pattern DECIMAL = Pattern.compile("0|[1-9]\\d{0,38}");

    private HashKeys() {}

    @SuppressWarnings("deprecation") // Kinesis places keys by MD5.
    static BigInteger of(String key) {
        return new BigInteger(1, Hashing.md5().hashString(key, UTF_8).asBytes());
    }

    static BigInteger random() {
        return new BigInteger(128, ThreadLocalRandom.current());
    }

    @CanIgnoreReturnValue
    static BigInteger parse(String decimal, String member) {
        Refusal.validate(DECIMAL.matcher(decimal).matches(), member, "satisfy regular expression pattern: " + DECIMAL);
        BigInteger hashKey = new BigInteger(decimal);
        if (hashKey.compareTo(SPACE) >= 0) {
            throw AwsError.INVALID_ARGUMENT.with("Invalid " + member + ". It must be in the range: [0, 2^128-1].");
        }
        return hashKey;
    }
}
