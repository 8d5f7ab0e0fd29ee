package io.nifikinesis.testkit.snowpipe;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named channel. An append waits out the commit delay, and is committed when someone next looks. */
final class Channel {

    private static final int APPENDS_PER_SECOND = 10;

    private record Append(List<String> rows, @Nullable String offsetToken, long dueNanos) {}

    private final String name;
    private final Table table;
    private final long createdMillis = System.currentTimeMillis();
    private final Deque<Append> uncommitted = new ArrayDeque<>();
    private final Deque<Long> recentAppends = new ArrayDeque<>();
    private long opens;
    private long appends;
    private boolean valid;
    private long inserted;
    private long errors;
    private @Nullable String committedToken;
    private @Nullable String lastErrorToken;
    private @Nullable String lastError;

    Channel(String name, Table table) {
        this.name = name;
        this.table = table;
    }

    /** Voids older continuation tokens, and discards what is not yet committed. */
    String open(boolean failOnUncommittedRows) {
        commitDue();
        if (failOnUncommittedRows && !uncommitted.isEmpty()) {
            throw new Refusal(409, "ERR_CHANNEL_HAS_UNCOMMITTED_DATA");
        }
        uncommitted.clear();
        valid = true;
        opens++;
        appends = 0;
        return continuationToken();
    }

    String append(String continuationToken, List<String> rows, @Nullable String offsetToken, Duration commitDelay) {
        if (!valid) {
            throw new Refusal(409, "ERR_CHANNEL_MUST_BE_REOPENED");
        }
        if (!continuationToken().equals(continuationToken)) {
            throw new Refusal(400, "STALE_CONTINUATION_TOKEN_SEQUENCER");
        }
        long now = System.nanoTime();
        recentAppends.removeIf(time -> now - time >= Duration.ofSeconds(1).toNanos());
        if (recentAppends.size() >= APPENDS_PER_SECOND) {
            throw new Refusal(429, "ERR_TOO_MANY_REQUESTS");
        }
        recentAppends.add(now);
        uncommitted.add(new Append(rows, offsetToken, now + commitDelay.toNanos()));
        appends++;
        return continuationToken();
    }

    void invalidate() {
        open(false);
        valid = false;
    }

    void commitDue() {
        while (!uncommitted.isEmpty() && uncommitted.getFirst().dueNanos() - System.nanoTime() <= 0) {
            Append append = uncommitted.removeFirst();
            for (String row : append.rows()) {
                if (table.insert(row)) {
                    inserted++;
                } else {
                    errors++;
                    lastErrorToken = append.offsetToken();
                    lastError = "Failed to cast variant value " + row.substring(0, Math.min(200, row.length()));
                }
            }
            committedToken = append.offsetToken() == null ? committedToken : append.offsetToken();
        }
    }

    ObjectNode status() {
        commitDue();
        return Variants.JSON
                .createObjectNode()
                .put("channel_name", name)
                .put("channel_status_code", valid ? "SUCCESS" : "ERR_CHANNEL_MUST_BE_REOPENED")
                .put("last_committed_offset_token", committedToken)
                .put("created_on_ms", createdMillis)
                .put("rows_inserted", inserted)
                .put("rows_parsed", inserted + errors)
                .put("rows_error_count", errors)
                .put("last_error_offset_upper_bound", lastErrorToken)
                .put("last_error_message", lastError);
    }

    private String continuationToken() {
        return opens + "_" + appends;
    }
}
