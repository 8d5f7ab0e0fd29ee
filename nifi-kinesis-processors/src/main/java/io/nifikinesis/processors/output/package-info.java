/** Everything between a shard's records and ConsumeKinesis's FlowFiles. */
@NullMarked
package io.nifikinesis.processors.output;

import org.jspecify.annotations.NullMarked;
