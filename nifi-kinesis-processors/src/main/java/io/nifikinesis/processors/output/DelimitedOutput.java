package io.nifikinesis.processors.output;

import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** Messages as they are, with a demarcator between them and none at the end. */
record DelimitedOutput(BatchFlowFiles flowFiles, Bytes demarcator) implements Output {

    @Override
    public void add(Message message) throws IOException {
        BatchFlowFiles.Content content = flowFiles.contentFor(message);
        boolean first = content.isEmpty();
        OutputStream out = content.nextRecord();
        if (!first) {
            demarcator.writeTo(out);
        }
        message.data().writeTo(out);
    }

    @Override
    public void finish() throws IOException {
        flowFiles.finishContent(Map.of());
    }
}
