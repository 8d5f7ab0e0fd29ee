package io.nifikinesis.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.hash.Hashing;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** The open shards, by the first hash of each. It steers pacing only: the service places each record itself. */
public record ShardMap(NavigableMap<BigInteger, String> byFirstHash) {

    static final ShardMap NONE = new ShardMap(ImmutableSortedMap.of());

    @SuppressWarnings("deprecation") // Kinesis places keys by MD5.
    @Nullable
    String shardOf(String key) {
        if (byFirstHash.size() <= 1) {
            return byFirstHash.isEmpty() ? null : byFirstHash.firstEntry().getValue();
        }
        Map.Entry<BigInteger, String> shard = byFirstHash.floorEntry(
                new BigInteger(1, Hashing.md5().hashString(key, UTF_8).asBytes()));
        return shard == null ? null : shard.getValue();
    }

    Collection<String> shardIds() {
        return byFirstHash.values();
    }
}
