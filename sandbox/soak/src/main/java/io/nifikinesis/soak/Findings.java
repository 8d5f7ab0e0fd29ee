package io.nifikinesis.soak;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;

/** What the checker found: each broken promise with the messages that show it, and the repeats, allowed or not. */
record Findings(ListMultimap<Breach, String> breaches, Multiset<Leg> repeats) {

    enum Breach {
        LOST,
        CHANGED,
        MISROUTED,
        OUT_OF_ORDER,
        REPEATED_WITHOUT_CAUSE
    }

    enum Leg {
        PUBLISHING,
        CONSUMING,
        DEAD_LETTERING
    }
}
