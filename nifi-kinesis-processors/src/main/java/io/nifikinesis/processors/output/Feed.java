package io.nifikinesis.processors.output;

import io.nifikinesis.payload.Bytes;
import java.io.ByteArrayInputStream;

/** A reader's input: one message, which can be replaced by the next while the reader stays open. */
final class Feed extends ByteArrayInputStream {

    private static final Bytes NOTHING = Bytes.of(new byte[0]);

    private boolean rewound;
    private int start;

    Feed(Bytes message) {
        super(message.array(), message.offset(), message.length());
        start = pos;
    }

    void replace(Bytes message) {
        buf = message.array();
        start = message.offset();
        pos = start;
        mark = start;
        count = message.end();
    }

    /** Lets go of the message, and of the reply that it is a view of. */
    void clear() {
        replace(NOTHING);
    }

    /** A reader that fails before it has read a byte cannot be failing because of the message. */
    boolean wasRead() {
        return rewound || pos > start;
    }

    @Override
    public synchronized void reset() {
        rewound = wasRead();
        super.reset();
    }
}
