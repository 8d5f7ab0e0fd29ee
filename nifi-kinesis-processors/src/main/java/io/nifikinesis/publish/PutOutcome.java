package io.nifikinesis.publish;

import org.jspecify.annotations.Nullable;

/** How a message ended. */
public sealed interface PutOutcome {

    /** The id is a sequence number, or from Firehose, which has no shards, a record id. */
    record Stored(@Nullable String shardId, String id) implements PutOutcome, Answer {}

    /** Not stored, with a reason that is safe to log. */
    sealed interface Unsent extends PutOutcome {
        String code();

        String reason();
    }

    /** A later try may work. If a reply was lost, the message may be stored all the same. */
    record Failed(String code, String reason) implements Unsent {}

    /** This message can never be sent. */
    record Invalid(String code, String reason) implements Unsent, Answer {}

    /** The publisher stopped first. */
    record Withdrawn() implements PutOutcome {}
}
