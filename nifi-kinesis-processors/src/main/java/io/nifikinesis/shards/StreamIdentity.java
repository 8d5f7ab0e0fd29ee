package io.nifikinesis.shards;

import java.time.Instant;

/** One life of a stream. A stream that is deleted and created again keeps its ARN, but not its creation time. */
public record StreamIdentity(String arn, Instant created) {

    @Override
    public String toString() {
        return arn + " (created " + created + ")";
    }
}
