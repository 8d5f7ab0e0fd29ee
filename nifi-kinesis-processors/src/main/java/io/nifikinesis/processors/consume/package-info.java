/** ConsumeKinesis's properties, its state, and its Verify. */
@NullMarked
package io.nifikinesis.processors.consume;

import org.jspecify.annotations.NullMarked;
