/** Which node reads which shard, from where: lineage, leases and checkpoints. */
@NullMarked
package io.nifikinesis.shards;

import org.jspecify.annotations.NullMarked;
