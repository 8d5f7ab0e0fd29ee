package io.nifikinesis.processors.put;

import io.nifikinesis.publish.Shipment;
import io.nifikinesis.publish.Shipment.Fate;
import org.apache.nifi.flowfile.FlowFile;

/** A FlowFile whose messages are with the publisher. */
interface HeldFlowFile {

    FlowFile flowFile();

    Shipment shipment();

    /** Whether the processor stopped before it was all sent, so that it must stay in its queue. */
    default boolean isUnfinished() {
        return shipment().count(Fate.WITHDRAWN) > 0;
    }

    /** Called before an unfinished FlowFile returns to its queue. */
    default void putBack() {}

    /** Called once every message has ended. */
    void route(Router router);
}
