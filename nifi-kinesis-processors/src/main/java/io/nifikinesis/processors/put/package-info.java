/** The NiFi face of the publishers: FlowFiles become messages, and outcomes become relationships. */
@NullMarked
package io.nifikinesis.processors.put;

import org.jspecify.annotations.NullMarked;
