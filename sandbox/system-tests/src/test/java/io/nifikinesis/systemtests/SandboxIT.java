package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Connectable;
import io.nifikinesis.realnifi.Feed;
import io.nifikinesis.realnifi.FlowFile;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The other tests rely on feeds and captures to leave data as it is. */
@ExtendWith(SandboxExtension.class)
class SandboxIT {

    @Test
    void whatIsFedIsCapturedUnchanged(Sandbox sandbox) {
        byte[] content = {(byte) 0xFF, 0, '\n'};
        Connectable funnel = sandbox.group().addFunnel();
        Feed feed = sandbox.feed(funnel);
        Capture capture = sandbox.capture(funnel);
        sandbox.credentials();
        sandbox.group().start();

        feed.send(content, Map.of("city", "Kraków"));

        FlowFile captured = await("the FlowFile")
                .until(capture::flowFiles, flowFiles -> !flowFiles.isEmpty())
                .getFirst();
        assertThat(captured.content()).isEqualTo(content);
        assertThat(captured.attribute("city")).isEqualTo("Kraków");
    }
}
