package io.nifikinesis.testkit;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.time.Duration;
import java.util.Base64;
import java.util.List;

/** What a shard iterator or a ListShards token stands for. Both last five minutes. */
record Cursor(
        String streamArn, long incarnation, String shardId, int position, long issued, int generation, String filter) {
    private static final Duration LIFETIME = Duration.ofMinutes(5);
    private static final int PARTS = 7;

    static Cursor at(LocalStream stream, String shardId, int position, long now, String filter) {
        return new Cursor(
                stream.arn(), stream.incarnation(), shardId, position, now, stream.iteratorGeneration.get(), filter);
    }

    static Cursor parse(String token) {
        try {
            List<String> parts =
                    Splitter.on('|').splitToList(new String(Base64.getDecoder().decode(token), UTF_8));
            checkArgument(parts.size() == PARTS);
            return new Cursor(
                    parts.get(0),
                    Long.parseLong(parts.get(1)),
                    parts.get(2),
                    Integer.parseInt(parts.get(3)),
                    Long.parseLong(parts.get(4)),
                    Integer.parseInt(parts.get(5)),
                    parts.get(6));
        } catch (IllegalArgumentException e) {
            throw AwsError.INVALID_ARGUMENT.with("Invalid ShardIterator or NextToken.");
        }
    }

    String token() {
        String text = streamArn
                + '|'
                + incarnation
                + '|'
                + shardId
                + '|'
                + position
                + '|'
                + issued
                + '|'
                + generation
                + '|'
                + filter;
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    boolean isExpired(long now) {
        return now - issued > LIFETIME.toMillis();
    }
}
