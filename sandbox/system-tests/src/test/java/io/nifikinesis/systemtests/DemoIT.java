package io.nifikinesis.systemtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.demo.Messages;
import io.nifikinesis.demo.Options;
import io.nifikinesis.demo.Show;
import io.nifikinesis.demo.Stage;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SandboxExtension.class)
class DemoIT {

    @ParameterizedTest
    @CsvSource({"stream, RECORD", "snowflake, JSON"})
    void theSampleAddsUpAndReplays(String route, String strategy, Sandbox sandbox) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        LocalAws aws = sandbox.useOwnAws();
        Path folder = sandbox.folder("demo");
        try (LocalSnowpipe snowpipe = LocalSnowpipe.start()) {
            Show show = new Show(
                    new Stage(sandbox.group(), aws, snowpipe, folder),
                    Options.parse("--route", route, "--strategy", strategy),
                    Messages.of(null),
                    new PrintStream(printed, true, UTF_8));

            assertThat(show.publish() && show.replay())
                    .as(() -> printed.toString(UTF_8))
                    .isTrue();
        }
        assertThat(printed.toString(UTF_8))
                .containsPattern("Went in +1.?707\\s+Came out +1.?701 .*\\s+Dead-lettered +6\\s")
                .containsPattern("Went back +6\\s+Failed again +6 ")
                .contains("line-1600: <html>");
    }
}
