package io.nifikinesis.testkit.snowpipe;

import java.util.Collection;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Switches for what goes wrong with the real service. */
public final class Faults {

    private final Collection<Table> tables;
    private final Logins logins;
    private final Queue<Integer> appendStatuses = new ConcurrentLinkedQueue<>();
    private final AtomicInteger repliesToDrop = new AtomicInteger();
    private final AtomicInteger appendsToInvalidate = new AtomicInteger();
    private volatile boolean down;
    private volatile boolean silent;

    Faults(Collection<Table> tables, Logins logins) {
        this.tables = tables;
        this.logins = logins;
    }

    /** Answers every call with 503. */
    public void down(boolean down) {
        this.down = down;
    }

    /** Takes calls and never answers them. */
    public void silent(boolean silent) {
        this.silent = silent;
    }

    /** Accepts the next appends, then closes their connections without a reply. */
    public void dropReplies(int appends) {
        repliesToDrop.set(appends);
    }

    /** Refuses the next appends with this HTTP status. */
    public void failAppends(int appends, int status) {
        for (int i = 0; i < appends; i++) {
            appendStatuses.add(status);
        }
    }

    /** Accepts the next appends, and invalidates the channel right after each. */
    public void invalidateAfterAppends(int appends) {
        appendsToInvalidate.set(appends);
    }

    /** Discards uncommitted rows. Each channel then reports that it must be reopened. */
    public void invalidateChannels() {
        eachChannel(Channel::invalidate);
    }

    /** Opens each channel as another client would: uncommitted rows go, and the status does not show it. */
    public void reopenChannels() {
        eachChannel(channel -> channel.open(false));
    }

    /** Forgets each channel with its offset token and counters, as after 30 idle days. */
    public void dropChannels() {
        invalidateChannels();
        for (Table table : tables) {
            synchronized (table) {
                table.channels().clear();
            }
        }
    }

    public void expireTokens() {
        logins.expireTokens();
    }

    /** Whether every fault that was ordered for coming appends has happened. */
    public boolean spent() {
        return appendStatuses.isEmpty() && repliesToDrop.get() == 0 && appendsToInvalidate.get() == 0;
    }

    boolean isSilent() {
        return silent;
    }

    void beforeCall() {
        if (down) {
            throw new Refusal(503, "ERR_SERVICE_UNAVAILABLE");
        }
    }

    void beforeAppend() {
        Integer status = appendStatuses.poll();
        if (status != null) {
            throw new Refusal(status, "ERR_GENERAL_EXCEPTION");
        }
    }

    /** Whether the reply is lost. */
    boolean afterAppend(Channel channel) {
        if (take(repliesToDrop)) {
            return true;
        }
        if (take(appendsToInvalidate)) {
            channel.invalidate();
        }
        return false;
    }

    private static boolean take(AtomicInteger count) {
        return count.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
    }

    private void eachChannel(Consumer<Channel> action) {
        for (Table table : tables) {
            synchronized (table) {
                table.channels().values().forEach(action);
            }
        }
    }
}
