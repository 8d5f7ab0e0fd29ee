/** {@code ./run demo}: the shipped flows, in a real NiFi, against the local services. */
@NullMarked
package io.nifikinesis.demo;

import org.jspecify.annotations.NullMarked;
