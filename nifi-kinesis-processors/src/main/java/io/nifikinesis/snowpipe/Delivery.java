package io.nifikinesis.snowpipe;

import com.google.common.collect.Comparators;
import io.nifikinesis.aws.Backoff;
import io.nifikinesis.snowpipe.SnowpipeException.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * Appends the rows of some files, and waits until they are committed.
 *
 * <p>An offset token is this delivery's id and the number of rows sent so far. Opening a channel settles what it has
 * committed, so after any doubt the channel is opened again, and sending goes on from the token that it reports. The
 * delivery ends when it has made no progress for the timeout.
 */
final class Delivery {

    private static final Backoff RETRIES = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(5));
    private static final Backoff POLLS = new Backoff(Duration.ofMillis(50), Duration.ofSeconds(1));

    private interface Call {
        void make() throws SnowpipeException;
    }

    private final String tokenPrefix = UUID.randomUUID() + ":";
    private final Channel channel;
    private final List<RowFile> files;
    private final long total;
    private final Patience onceSending;
    private Patience patience;
    private Deadline deadline;
    private int failures;
    private long sent;
    private long mostSent;
    private long committed;
    private long errors;

    private Delivery(Channel channel, List<RowFile> files, Patience patience) {
        this.channel = channel;
        this.files = files;
        this.total = RowFile.rowsOf(files);
        this.patience = patience;
        this.onceSending = patience.withGrace();
        this.deadline = Deadline.in(patience.timeout());
    }

    static Receipt send(Channel channel, List<RowFile> files, Patience patience) throws IOException {
        Delivery delivery = new Delivery(channel, files, patience);
        try {
            delivery.run();
            return new Receipt(delivery.committed, delivery.errors, null);
        } catch (SnowpipeException fault) {
            return new Receipt(delivery.committed, delivery.errors, fault);
        } finally {
            if (delivery.committed < delivery.total) {
                channel.abandon();
            }
        }
    }

    private void run() throws IOException, SnowpipeException {
        // The grace after a stop is for rows on their way, and not for a new delivery.
        patience.checkNotStopped();
        while (committed < total) {
            try {
                if (!channel.isOpen()) {
                    // Rows that an earlier delivery left behind will be sent again, so only our own are waited for.
                    persist(() -> open(mostSent > committed));
                }
                sendRest();
                awaitCommit();
            } catch (SnowpipeException e) {
                if (e.kind() != Kind.CHANNEL_INVALID && e.kind() != Kind.UNCOMMITTED_ROWS) {
                    throw e;
                }
                channel.abandon();
                backOff(e);
            }
        }
    }

    private void open(boolean keepUncommittedRows) throws SnowpipeException {
        ChannelStatus status = channel.open(keepUncommittedRows, patience);
        note(status);
        // Any other errors are not those of our rows.
        channel.newErrors(status);
        sent = committed;
    }

    private void sendRest() throws IOException, SnowpipeException {
        Append.Builder next = new Append.Builder();
        RowFile.read(files, sent, row -> {
            if (!next.hasRoomFor(row)) {
                append(next.take());
            }
            next.add(row);
        });
        if (!next.isEmpty()) {
            append(next.take());
        }
    }

    private void append(Append rows) throws SnowpipeException {
        patience = onceSending;
        long end = sent + rows.rows();
        if (end > mostSent) {
            mostSent = end;
            progressed();
        }
        persist(() -> channel.append(rows, tokenPrefix + (sent + 1), tokenPrefix + end, patience));
        sent = end;
    }

    /** Returns when all that was sent is committed, or has turned out to be gone. */
    private void awaitCommit() throws SnowpipeException {
        Duration suspiciouslyLong = patience.timeout().dividedBy(3);
        Deadline suspicion = Deadline.in(suspiciouslyLong);
        for (int polls = 1; committed < sent; polls++) {
            if (deadline.passed()) {
                throw new SnowpipeException(
                        Kind.FINAL,
                        "NOT_COMMITTED",
                        "Snowflake took the rows but did not commit them in time. Raise 'Channel Insert Timeout'.");
            }
            patience.sleep(Comparators.min(POLLS.after(polls), suspicion.remaining()));
            persist(() -> note(channel.status(patience)));
            if (committed < sent && suspicion.passed()) {
                persist(this::reopenIfRowsAreGone);
                suspicion = Deadline.in(suspiciouslyLong);
            }
        }
    }

    /** When another client opens the channel, our uncommitted rows are discarded, and no status shows it. */
    private void reopenIfRowsAreGone() throws SnowpipeException {
        try {
            open(true);
        } catch (SnowpipeException e) {
            if (e.kind() != Kind.UNCOMMITTED_ROWS) {
                throw e;
            }
        }
    }

    private void note(ChannelStatus status) {
        if (status.committedToken().startsWith(tokenPrefix)) {
            long reached = Long.parseLong(status.committedToken().substring(tokenPrefix.length()));
            errors += channel.newErrors(status);
            if (reached > committed) {
                committed = reached;
                progressed();
            }
        }
    }

    private void persist(Call call) throws SnowpipeException {
        while (true) {
            try {
                call.make();
                return;
            } catch (SnowpipeException e) {
                if (e.kind() != Kind.TRANSIENT) {
                    throw e;
                }
                backOff(e);
            }
        }
    }

    private void backOff(SnowpipeException fault) throws SnowpipeException {
        if (deadline.passed()) {
            throw fault.asFinal();
        }
        patience.sleep(Comparators.min(RETRIES.after(++failures), deadline.remaining()));
    }

    private void progressed() {
        deadline = Deadline.in(patience.timeout());
        failures = 0;
    }
}
