/** The source of the flow definitions in {@code flows/kinesis}. */
@NullMarked
package io.nifikinesis.flows;

import org.jspecify.annotations.NullMarked;
