package io.nifikinesis.publish;

import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.publish.PutOutcome.Failed;
import io.nifikinesis.publish.PutOutcome.Unsent;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks the messages for one stream against the facts about it, and passes them on in order. While the facts are
 * missing or in doubt, they wait here.
 */
final class Entrance {
    interface Next {
        /** The verdict is null if the message may be sent. */
        void admit(OutgoingMessage message, @Nullable Unsent verdict, Admission limits, long now);
    }

    private final PublishSettings settings;
    private final FactsCache factsCache;
    private final Next next;
    private final Queue<OutgoingMessage> undecided = new ArrayDeque<>();
    private @Nullable Admission admission;
    private long undecidedSince;

    Entrance(PublishSettings settings, FactsCache factsCache, Next next) {
        this.settings = settings;
        this.factsCache = factsCache;
        this.next = next;
    }

    int waiting() {
        return undecided.size();
    }

    void submit(OutgoingMessage message, long now) {
        if (undecided.isEmpty()) {
            undecidedSince = now;
        }
        if (admission == null || !undecided.isEmpty()) {
            undecided.add(message);
            return;
        }
        Unsent verdict = admission.check(message);
        if (verdict instanceof Failed || (verdict != null && !factsCache.isFresh(now))) {
            // The stream's limit may have been raised since it was read.
            factsCache.doubt();
            undecided.add(message);
        } else {
            next.admit(message, verdict, admission, now);
        }
    }

    /** Passes on the messages that waited for facts, up to the first that better facts may still let through. */
    void learn(Admission limits, long now) {
        admission = limits;
        AwsFailure fault = limits.facts().undescribed();
        boolean mayWait = fault != null
                && fault.isRetryable()
                && now - undecidedSince < settings.retryTimeout().toNanos();
        Map<String, Failed> failedKeys = new HashMap<>();
        while (!undecided.isEmpty()) {
            Unsent verdict = limits.check(undecided.element());
            if (verdict instanceof Failed && mayWait) {
                factsCache.doubt();
                return;
            }
            OutgoingMessage message = undecided.remove();
            String key = message.key();
            if (key != null && settings.ordered() && verdict instanceof Failed failed) {
                failedKeys.put(key, failed);
                message.shipment().closeKey(key, failed);
            }
            next.admit(message, verdict != null ? verdict : failedKeys.get(key), limits, now);
        }
    }

    void withdraw(Consumer<OutgoingMessage> withdrawn) {
        undecided.forEach(withdrawn);
        undecided.clear();
    }
}
