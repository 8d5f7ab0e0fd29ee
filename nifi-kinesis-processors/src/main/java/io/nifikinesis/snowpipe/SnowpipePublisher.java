package io.nifikinesis.snowpipe;

import com.google.common.cache.CacheBuilder;
import com.google.common.io.ByteSource;
import io.nifikinesis.payload.BadPayloadException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Sends files of JSON rows, which share appends and one wait for the commit. For one thread at a time. */
public final class SnowpipePublisher implements AutoCloseable {

    private static final int MAX_OPEN_CHANNELS = 1000;

    /** A channel takes one writer, but a stateless group runs several copies of a processor under one id. */
    private static final Set<String> CHANNELS_IN_USE = ConcurrentHashMap.newKeySet();

    private final SnowpipeClient client;
    private final String channelName;
    private final Map<Pipe, Channel> channels = CacheBuilder.newBuilder()
            .maximumSize(MAX_OPEN_CHANNELS)
            .<Pipe, Channel>build()
            .asMap();

    /** Takes over the client. Its channels are named with the prefix and a number. */
    public SnowpipePublisher(SnowpipeClient client, String channelPrefix) {
        int number = 0;
        while (!CHANNELS_IN_USE.add(channelPrefix + "-" + number)) {
            number++;
        }
        this.client = client;
        this.channelName = channelPrefix + "-" + number;
    }

    /** One outcome for each content, in the same order. Throws only if content cannot be read. */
    public List<FileOutcome> publish(Pipe pipe, List<? extends ByteSource> contents, Patience patience)
            throws IOException {
        Map<ByteSource, FileOutcome> outcomes = new HashMap<>();
        List<RowFile> files = new ArrayList<>();
        for (ByteSource content : contents) {
            try {
                RowFile file = RowFile.check(content);
                if (file.rows() == 0) {
                    outcomes.put(content, new FileOutcome.Empty());
                } else {
                    files.add(file);
                }
            } catch (BadPayloadException e) {
                outcomes.put(content, new FileOutcome.Unsendable(e.reason()));
            }
        }
        Channel channel = channels.computeIfAbsent(pipe, unused -> new Channel(client, pipe, channelName));
        RejectSearch.deliver(files, some -> Delivery.send(channel, some, patience))
                .forEach((file, outcome) -> outcomes.put(file.content(), outcome));
        return contents.stream()
                .map(content -> Objects.requireNonNull(outcomes.get(content)))
                .toList();
    }

    @Override
    public void close() {
        client.close();
        CHANNELS_IN_USE.remove(channelName);
    }
}
