/** The NiFi face: properties, sessions, relationships and attributes. */
@NullMarked
package io.nifikinesis.processors;

import org.jspecify.annotations.NullMarked;
