/** A dead letter as a table row, and back. */
@NullMarked
package io.nifikinesis.deadletter;

import org.jspecify.annotations.NullMarked;
