package io.nifikinesis.flows;

import java.util.Set;
import java.util.TreeSet;
import org.apache.nifi.flow.VersionedProcessor;

/** Where a FlowFile ends when it cannot be delivered: a queue into a funnel that leads nowhere. */
final class ParkingLot {
    private ParkingLot() {}

    /** Three more tries, after 1, 2 and 4 minutes, so that an outage of five minutes parks nothing. */
    static void retryFailures(VersionedProcessor publisher) {
        publisher.setRetriedRelationships(Set.of("failure"));
        publisher.setRetryCount(3);
        publisher.setBackoffMechanism("PENALIZE_FLOWFILE");
        publisher.setPenaltyDuration("1 min");
        publisher.setMaxBackoffPeriod("10 mins");
    }

    /** Parks what a publisher gives up on, and drops what it has delivered. */
    static void behind(Canvas canvas, VersionedProcessor publisher, String name, int x, int y, String... delivered) {
        publisher.setAutoTerminatedRelationships(new TreeSet<>(Set.of(delivered)));
        canvas.connectDeep(name, publisher, canvas.funnel(name, x, y), "failure", "invalid");
    }

    static void explain(Canvas canvas, int x, int y, int width, String policy) {
        canvas.label("parking lot", Canvas.Shade.PARKING, x, y, width, "PARKING LOT\n" + policy + """
                Nothing expires here. List a queue to see each FlowFile's error attributes.
                To send them again, drag the queue's arrow onto the processor it came from, and back when it is empty.""");
    }
}
