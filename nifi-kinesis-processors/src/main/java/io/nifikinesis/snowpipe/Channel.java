package io.nifikinesis.snowpipe;

import io.nifikinesis.snowpipe.SnowpipeClient.Cursor;
import io.nifikinesis.snowpipe.SnowpipeClient.Opened;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Our channel of one pipe. It stays open between deliveries, and keeps to Snowflake's rate limits. */
final class Channel {

    private final SnowpipeClient client;
    private final Pipe pipe;
    private final String name;
    private @Nullable Cursor cursor;
    private Deadline nextAppend = Deadline.in(Duration.ZERO);
    private long errorsSeen;

    Channel(SnowpipeClient client, Pipe pipe, String name) {
        this.client = client;
        this.pipe = pipe;
        this.name = name;
    }

    boolean isOpen() {
        return cursor != null;
    }

    /** The next use must open it again. */
    void abandon() {
        cursor = null;
    }

    ChannelStatus open(boolean failOnUncommittedRows, Patience patience) throws SnowpipeException {
        Opened opened = client.open(pipe, name, failOnUncommittedRows, patience);
        cursor = opened.cursor();
        return opened.status();
    }

    void append(Append rows, String startToken, String endToken, Patience patience) throws SnowpipeException {
        patience.sleep(nextAppend.remaining());
        nextAppend = Deadline.in(rows.spacing());
        cursor = client.append(pipe, Objects.requireNonNull(cursor), rows, startToken, endToken, patience);
    }

    ChannelStatus status(Patience patience) throws SnowpipeException {
        return client.status(pipe, Objects.requireNonNull(cursor).channel(), patience);
    }

    /** The rows skipped since this was last asked. Snowflake counts from the day that the channel was made. */
    long newErrors(ChannelStatus status) {
        long added = status.errors() - errorsSeen;
        errorsSeen = status.errors();
        return Math.max(0, added);
    }
}
