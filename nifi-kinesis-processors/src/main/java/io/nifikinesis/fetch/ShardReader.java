package io.nifikinesis.fetch;

import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.Backoff;
import io.nifikinesis.shards.Position;
import io.nifikinesis.shards.StreamIdentity;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** Fetches one shard into the backlog, through every failure, until the shard ends or its thread is interrupted. */
final class ShardReader implements Runnable {

    private static final Backoff THROTTLED = new Backoff(Duration.ofMillis(300), Duration.ofSeconds(2));
    private static final Backoff FAILED = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(15));

    /** Reading from the oldest record is one retention period behind, give or take, without having missed anything. */
    private static final Duration RETENTION_SLACK = Duration.ofMinutes(1);

    /** What the readers of one node share. */
    record Shared(Backlog backlog, Budget budget, StreamWatch watch, Alarms alarms, long endMillis) {}

    private final Shared shared;
    private final ShardQueue queue;
    private final ShardSource source;
    private final ShardCursor cursor;
    private final StreamIdentity stream;
    private final String subject;
    private long openedAtMillis;
    private boolean fromOldest;
    private boolean skippedAhead;
    private boolean sawEnd;

    ShardReader(Shared shared, ShardQueue queue, ShardSource source) {
        this.shared = shared;
        this.queue = queue;
        this.source = source;
        this.cursor = new ShardCursor(queue.committed(), shared.endMillis());
        this.stream = shared.watch().view().identity();
        this.subject = queue.shardId() + " of " + stream.arn();
        this.openedAtMillis = shared.watch().view().nowMillis();
    }

    @Override
    public void run() {
        try {
            int failures = 0;
            boolean more = true;
            while (more) {
                shared.backlog().awaitRoom(queue);
                try {
                    more = fetch();
                    failures = 0;
                } catch (IOException | RuntimeException | OutOfMemoryError e) {
                    recover(AwsFailure.of(e), ++failures);
                }
            }
        } catch (InterruptedException e) {
            // The shard has moved to another node, or the processor is stopping.
        } finally {
            source.close();
        }
    }

    private boolean fetch() throws IOException, InterruptedException {
        long asOf = cursor.fetched().asOfMillis();
        StreamView view = shared.watch().view();
        if (asOf > 0
                && asOf
                        < view.nowMillis()
                                - view.retention().plus(RETENTION_SLACK).toMillis()) {
            warnOfAgedOut(view);
            skipToOldest();
        }
        Budget.Claim claim = shared.budget().claim();
        Page page;
        Chunk chunk;
        try {
            page = source.next(fromOldest ? Position.OLDEST : cursor.fetched().position(), claim);
            // Some services name no children. Such an end counts once the listing and a new iterator both confirm it.
            boolean confirmed =
                    sawEnd && page.records().isEmpty() && view.lineage().isClosed(queue.shardId());
            boolean endsShard = page.isLast() && (page.namesChildren() || confirmed);
            sawEnd = page.isLast() || (sawEnd && page.records().isEmpty());
            chunk = cursor.advance(page, endsShard, openedAtMillis, view.nowMillis());
        } catch (Throwable e) {
            claim.release();
            throw e;
        }
        shared.backlog().add(queue, chunk, claim);
        if (!chunk.last()) {
            steer(page, chunk, view);
        }
        return !chunk.last();
    }

    private void steer(Page page, Chunk chunk, StreamView view) throws InterruptedException {
        fromOldest &= chunk.records().isEmpty() && page.millisBehind() > 0;
        skippedAhead &= page.millisBehind() > view.retention().toMillis() / 2;
        if (page.isLast()) {
            reopen();
            shared.watch().refreshed();
        } else if (page.records().isEmpty()
                && page.millisBehind() >= view.retention().toMillis()
                && cursor.fetched().position() instanceof Position.After) {
            // A quiet shard outlives its last message, and then has missed nothing.
            if (cursor.fetched().asOfMillis()
                    <= view.nowMillis() - view.retention().toMillis()) {
                warnOfAgedOut(view);
            }
            skipToOldest();
        } else if (page.millisBehind() == 0
                && openedAtMillis < shared.endMillis()
                && view.nowMillis() >= shared.endMillis()) {
            // A page can have waited on the wire, so only one asked for after the end time can show that all is read.
            reopen();
        }
    }

    private void warnOfAgedOut(StreamView view) {
        shared.alarms().warn("aged out", subject, """
                Messages of %s may have aged out before they were read: its position is older than the stream's \
                retention of %d hours, which reaches back to %s. Reading goes on at the oldest message left. Raise \
                the retention, or keep the processor running and caught up.""".formatted(
                        subject,
                        view.retention().toHours(),
                        Instant.ofEpochMilli(view.nowMillis()).minus(view.retention())));
    }

    /** Kinesis can answer a position that has aged out with empty pages for a long time; the oldest record works. */
    private void skipToOldest() {
        // Once is enough: records that Kinesis has yet to trim would otherwise be fetched again and again.
        if (!skippedAhead) {
            skippedAhead = true;
            fromOldest = true;
            reopen();
        }
    }

    private void recover(AwsFailure failure, int failures) throws InterruptedException {
        String action = source.action();
        boolean throttled = failure.kind() == AwsFailure.Kind.THROTTLED;
        if (!throttled) {
            reopen();
        }
        if (failure.kind() == AwsFailure.Kind.NOT_FOUND || failure.kind() == AwsFailure.Kind.INVALID_REQUEST) {
            // The shard may have aged out, or the stream may be a new one, where our position means nothing.
            while (!shared.watch().refreshed().identity().equals(stream)) {
                Thread.sleep(FAILED.cap());
            }
        }
        shared.alarms().callFailed(subject, action, failure, failures);
        Thread.sleep((throttled ? THROTTLED : FAILED).after(failures));
    }

    private void reopen() {
        source.close();
        openedAtMillis = shared.watch().view().nowMillis();
    }
}
