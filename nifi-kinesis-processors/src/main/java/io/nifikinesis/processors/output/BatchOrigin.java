package io.nifikinesis.processors.output;

/** Where a batch of records is from, and how far behind the shard's tip it was read. */
public record BatchOrigin(String streamName, String streamArn, String shardId, long millisBehind) {}
