package io.nifikinesis.processors.output;

import io.nifikinesis.payload.Message;
import java.io.Closeable;
import java.io.IOException;

/** One processing strategy, for one batch. It puts each message into the batch, or refuses it there. */
interface Output extends Closeable {

    /** A message failed after part of it was written, so the batch must be written again, with rehearsal. */
    final class HalfWrittenException extends IOException {
        private static final long serialVersionUID = 1;
    }

    void add(Message message) throws IOException;

    /** Deals with the messages that were held back, if any. */
    default void flush() throws IOException {}

    /** Completes the open FlowFile. */
    default void finish() throws IOException {}

    @Override
    default void close() throws IOException {}
}
