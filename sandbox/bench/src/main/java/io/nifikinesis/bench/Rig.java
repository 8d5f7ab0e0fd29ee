package io.nifikinesis.bench;

import java.io.IOException;

/** A contender, set up and ready, whose work can be staged in full before it sees any. */
interface Rig extends AutoCloseable {
    interface Factory {
        Rig build(Lab lab, Trial trial) throws IOException, InterruptedException;
    }

    /** Holds the contender back, and queues about this many messages for it. */
    Count stage(int messages) throws IOException, InterruptedException;

    void release();

    /** Fails unless the service has stored what the contender reported as sent. */
    default void checkStored(Count sent) {}

    Tally tally();

    Jvm jvm();

    @Override
    void close();
}
