package io.nifikinesis.testkit;

import java.util.List;

/**
 * A call as faults and listeners see it.
 *
 * @param stream the name of the stream or delivery stream
 * @param shardId the shard that a read is aimed at, or empty
 * @param entries what a put carries
 */
public record Call(Operation operation, String stream, String shardId, List<PutEntry> entries) {}
