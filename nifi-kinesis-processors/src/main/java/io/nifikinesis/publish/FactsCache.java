package io.nifikinesis.publish;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The facts about one stream, and when to ask for them again. AWS allows an account 20 such calls a second. */
final class FactsCache {

    private static final long MIN_AGE = TimeUnit.SECONDS.toNanos(1);
    private static final long MAX_PROVISIONAL_AGE = TimeUnit.SECONDS.toNanos(5);
    private static final long MAX_AGE = TimeUnit.MINUTES.toNanos(1);

    private @Nullable StreamFacts facts;
    private long learntAt;
    private boolean asking;
    private boolean doubted;

    boolean isFresh(long now) {
        return facts != null && now - learntAt < MIN_AGE;
    }

    /** Something has contradicted the facts. */
    void doubt() {
        doubted = true;
    }

    /** True if the caller must now describe the stream and {@link #learn} the result. */
    boolean startIfDue(long now) {
        boolean due = facts == null
                || now - learntAt >= (doubted ? MIN_AGE : facts.isProvisional() ? MAX_PROVISIONAL_AGE : MAX_AGE);
        if (asking || !due) {
            return false;
        }
        asking = true;
        return true;
    }

    /** Returns the facts to go by: a passing fault does not undo what was known. */
    StreamFacts learn(StreamFacts next, long now) {
        if (facts == null || facts.isProvisional() || !next.isProvisional()) {
            facts = next;
        }
        learntAt = now;
        asking = false;
        doubted = false;
        return facts;
    }
}
