package io.nifikinesis.realnifi;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** How the sandbox waits: long enough for a loaded machine, and polling gently enough not to load it. */
public final class Patience {
    /** While working on a test, {@code -Dpatience=15} makes it fail sooner. */
    private static final Duration LIMIT = Duration.ofSeconds(Integer.getInteger("patience", 120));

    private Patience() {}

    public static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .atMost(LIMIT)
                .pollDelay(Duration.ZERO)
                .pollInterval((count, previous) -> Duration.ofMillis(Math.min(50L * count, 500)))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }
}
