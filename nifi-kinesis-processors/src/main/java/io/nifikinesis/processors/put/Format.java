package io.nifikinesis.processors.put;

import com.google.common.io.ByteSource;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.processors.FlowFileContent;
import io.nifikinesis.publish.PutOutcome.Invalid;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;
import org.jspecify.annotations.Nullable;

/** A way to cut content into messages. Reading the same content again gives the same items in the same order. */
interface Format {

    /** Content that can be read more than once, with the attributes that a reader's or writer's settings may use. */
    record Input(ByteSource content, Map<String, String> attributes) {
        static Input of(ProcessSession session, FlowFile flowFile) {
            return new Input(new FlowFileContent(session, flowFile), flowFile.getAttributes());
        }
    }

    sealed interface Item {}

    /** A message, without any line end. The key is null if the message has none of its own. */
    record Ready(@Nullable String key, Bytes data) implements Item {}

    record Refused(Invalid reason) implements Item {}

    interface Sink {
        /** False to read no further. */
        boolean accept(Item item) throws IOException;
    }

    /**
     * Passes on each item.
     *
     * @throws BadPayloadException if the rest of the content cannot be read
     * @throws IOException for a fault that is not the content's
     */
    void read(Input input, Sink sink) throws IOException, BadPayloadException;

    /** Writes the items with these indexes, of which there are {@code count}. Returns the attributes that change. */
    Map<String, String> copy(Input input, IntPredicate wanted, int count, OutputStream out)
            throws IOException, BadPayloadException;

    /** Whether reading a copy is sure to give the same messages. */
    boolean copiesExactly();
}
