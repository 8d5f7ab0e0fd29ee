/** Reads shards ahead of the processor, by polling or fan-out, within a byte budget. */
@NullMarked
package io.nifikinesis.fetch;

import org.jspecify.annotations.NullMarked;
