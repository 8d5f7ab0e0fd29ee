package io.nifikinesis.fetch;

import io.nifikinesis.aws.AwsFailure;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.logging.ComponentLog;

/** Raises bulletins, but each only once a minute, and few on one topic, so that a thousand shards cause no flood. */
final class Alarms {

    private static final Duration QUIET = Duration.ofMinutes(1);
    private static final int SUBJECTS_PER_TOPIC = 5;

    /** Throttling and take-overs are part of normal life until they persist. */
    private static final int ROUTINE_FAILURES = 8;

    private final ComponentLog log;
    private final Map<String, Set<String>> raised = new HashMap<>();
    private long quietSince = System.nanoTime();

    Alarms(ComponentLog log) {
        this.log = log;
    }

    /** Reports a failed call, unless the thread was told to stop or the failure is routine so far. */
    void callFailed(String subject, String action, AwsFailure failure, int failuresInARow) {
        boolean routine = switch (failure.kind()) {
            case THROTTLED, EXPIRED, IN_USE -> failuresInARow < ROUTINE_FAILURES;
            default -> false;
        };
        if (routine || Thread.currentThread().isInterrupted()) {
            return;
        }
        String message = "Cannot read %s: %s No checkpoint has moved, and reading resumes by itself."
                .formatted(subject, failure.explain(action));
        if (failure.isRetryable()) {
            warn(failure.code(), subject, message);
        } else {
            error(failure.code(), subject, message);
        }
    }

    void warn(String topic, String subject, String message) {
        if (isDue(topic, subject)) {
            log.warn(message);
        }
    }

    void error(String topic, String subject, String message) {
        if (isDue(topic, subject)) {
            log.error(message);
        }
    }

    void info(String message) {
        log.info(message);
    }

    private synchronized boolean isDue(String topic, String subject) {
        long now = System.nanoTime();
        if (now - quietSince >= QUIET.toNanos()) {
            raised.clear();
        }
        if (raised.isEmpty()) {
            quietSince = now;
        }
        Set<String> subjects = raised.computeIfAbsent(topic, unused -> new HashSet<>());
        return subjects.size() < SUBJECTS_PER_TOPIC && subjects.add(subject);
    }
}
