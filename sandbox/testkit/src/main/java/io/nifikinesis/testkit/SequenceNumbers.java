package io.nifikinesis.testkit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One shard's sequence numbers: 56 digits, like AWS's, that name the stream's incarnation, the shard, the count of
 * records so far, and a tick. A record has tick 0; other ticks lie between records, as continuations and ends do.
 */
final class SequenceNumbers {
    static final long LAST_TICK = 999_999_999_999L;

    private static final Pattern DECIMAL = Pattern.compile("0|[1-9]\\d{0,128}");
    private static final int LENGTH = 56;
    private static final int STREAM_END = 18;
    private static final int SHARD_END = 28;
    private static final int COUNT_END = 44;

    private final String zero;
    private final String shard;

    SequenceNumbers(long incarnation, int shardIndex, String shard) {
        this.zero = String.format(Locale.ROOT, "49%016d%010d%028d", incarnation, shardIndex, 0);
        this.shard = shard;
    }

    String of(long count, long tick) {
        return new String(digits(count, tick), US_ASCII);
    }

    byte[] digits(long count, long tick) {
        byte[] digits = zero.getBytes(US_ASCII);
        write(digits, COUNT_END, count);
        write(digits, LENGTH, tick);
        return digits;
    }

    /** The index of the first record at, or after, a sequence number of this shard. */
    int indexOf(String number, boolean after, int size) {
        Refusal.validate(
                DECIMAL.matcher(number).matches(),
                "startingSequenceNumber",
                "satisfy regular expression pattern: " + DECIMAL);
        if (number.length() != LENGTH) {
            throw invalid(number, "is invalid");
        }
        if (!number.regionMatches(0, zero, 0, STREAM_END)) {
            throw invalid(number, "is invalid because it did not come from this stream");
        }
        if (!number.regionMatches(0, zero, 0, SHARD_END)) {
            throw invalid(number, "is invalid because it encodes another shard");
        }
        long count = Long.parseLong(number, SHARD_END, COUNT_END, 10);
        if (count > size) {
            throw invalid(number, "is invalid");
        }
        boolean namesRecord = count > 0 && Long.parseLong(number, COUNT_END, LENGTH, 10) == 0;
        return (int) (namesRecord && !after ? count - 1 : count);
    }

    private Refusal invalid(String number, String why) {
        return AwsError.INVALID_ARGUMENT.with(
                "StartingSequenceNumber " + number + " used on " + shard + " " + why + ".");
    }

    private static void write(byte[] digits, int end, long value) {
        int at = end;
        for (long rest = value; rest > 0; rest /= 10) {
            digits[--at] = (byte) ('0' + rest % 10);
        }
    }
}
