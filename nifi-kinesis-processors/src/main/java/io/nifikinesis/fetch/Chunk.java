package io.nifikinesis.fetch;

import io.nifikinesis.payload.StreamRecord;
import io.nifikinesis.shards.Checkpoint;
import java.util.List;

/**
 * The part of a page that is to be delivered.
 *
 * @param reached the checkpoint once all these records are committed
 * @param last whether reading stops here, at the shard's end or at the end time
 */
record Chunk(List<StreamRecord> records, Checkpoint reached, long millisBehind, boolean last) {}
