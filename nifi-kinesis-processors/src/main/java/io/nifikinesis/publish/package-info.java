/**
 * One engine for streams and Firehose: batching, retry, order and pacing.
 *
 * <p>A {@link io.nifikinesis.publish.OutgoingMessage} waits in the chain of its key, and a chain in the lane of its shard. An
 * entry is cut from the front of a chain, and a call takes entries from every lane that its pace allows. Times are
 * nanoseconds since the publisher started.
 */
@NullMarked
package io.nifikinesis.publish;

import org.jspecify.annotations.NullMarked;
