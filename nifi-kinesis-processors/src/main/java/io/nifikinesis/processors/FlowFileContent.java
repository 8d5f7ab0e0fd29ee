package io.nifikinesis.processors;

import com.google.common.io.ByteSource;
import java.io.InputStream;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;

/** Lets code without a session read a FlowFile more than once. */
public final class FlowFileContent extends ByteSource {

    private final ProcessSession session;
    private final FlowFile flowFile;

    public FlowFileContent(ProcessSession session, FlowFile flowFile) {
        this.session = session;
        this.flowFile = flowFile;
    }

    @Override
    public InputStream openStream() {
        return session.read(flowFile);
    }

    @Override
    public long size() {
        return flowFile.getSize();
    }
}
