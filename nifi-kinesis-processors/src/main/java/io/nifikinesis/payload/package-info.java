/** What is inside a Kinesis record: aggregates, archives, JSON values and lines. */
@NullMarked
package io.nifikinesis.payload;

import org.jspecify.annotations.NullMarked;
