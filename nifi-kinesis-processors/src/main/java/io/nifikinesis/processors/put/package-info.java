/**
 * The NiFi face of the publishers: FlowFiles become messages, and outcomes become relationships.
 *
 * <p>Begin at Trigger. Its Intake takes FlowFiles, and SplitIntake cuts them with a Format. Each waits as a HeldFlowFile
 * until its messages have ended, and then leaves through the Router.
 */
@NullMarked
package io.nifikinesis.processors.put;

import org.jspecify.annotations.NullMarked;
