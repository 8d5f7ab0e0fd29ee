/**
 * Reads shards ahead of the processor, by polling or fan-out, within a byte budget. Begin at StreamReader, which wires
 * four parts:
 *
 * <ul>
 *   <li>fetching: a ShardReader for each shard, with a ShardSource (Poller or ShardSubscription) and a ShardCursor;
 *   <li>holding: the Backlog, which has a ShardQueue for each shard, and the Budget;
 *   <li>steering: the Coordinator runs the lease rounds, on the StreamView that StreamWatch keeps current;
 *   <li>telling the operator: Reports words the bulletins, and Alarms limits their number.
 * </ul>
 *
 * <p>A reply is a Page. What is to be delivered of it is a Chunk, and NiFi takes a Batch from one shard's chunks.
 */
@NullMarked
package io.nifikinesis.fetch;

import org.jspecify.annotations.NullMarked;
