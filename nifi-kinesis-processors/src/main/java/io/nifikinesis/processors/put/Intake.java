package io.nifikinesis.processors.put;

import org.apache.nifi.processor.ProcessSession;

/** Takes FlowFiles from the queue and submits their messages, in the queue's order. */
interface Intake {

    /** False if there was nothing to take. */
    boolean take(ProcessSession session, Trigger trigger);
}
