/** The soak: numbered messages through a two-node NiFi under faults, and a checker that shares no code with the product. */
@NullMarked
package io.nifikinesis.soak;

import org.jspecify.annotations.NullMarked;
