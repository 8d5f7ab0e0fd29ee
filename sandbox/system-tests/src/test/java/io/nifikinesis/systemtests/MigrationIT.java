package io.nifikinesis.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.realnifi.Capture;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.Emulator;
import io.nifikinesis.testkit.Kcl;
import io.nifikinesis.testkit.Kpl;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import software.amazon.kinesis.common.InitialPositionInStream;

@ExtendWith(SandboxExtension.class)
class MigrationIT {

    @Test
    void theNarGoesOnInTheMiddleOfTheAggregateWhereTheKclStopped(Sandbox sandbox) {
        LocalAws aws = sandbox.useOwnAws();
        LocalStream stream = sandbox.stream(1);
        stream.put("key", "1");
        stream.put("key", Kpl.aggregate("key", "2", "3", "4", "5"));
        stream.put("key", "6");
        try (Emulator dynalite = Emulator.dynalite()) {
            aws.forwardDynamoDb(dynalite.endpoint());
            Kcl.Application upToThree = new Kcl.Application(
                    dynalite.endpoint(),
                    "old-application",
                    false,
                    InitialPositionInStream.TRIM_HORIZON,
                    message -> Integer.parseInt(message.text()) <= 3);
            try (Kcl kcl = Kcl.start(aws, stream.name(), upToThree)) {
                Patience.await("the KCL").until(() -> kcl.records().size() == 3);
            }
            Processor consumer = sandbox.awsProcessor(
                            "ConsumeKinesis",
                            Map.of(
                                    "Stream Name", stream.name(),
                                    "Import Checkpoints From", "KCL",
                                    "Import Table Name", upToThree.table()))
                    .autoTerminate("parse.failure");
            Capture out = sandbox.capture(consumer, "success");
            sandbox.group().enableServices();
            assertThat(consumer.verify()).noneMatch(step -> step.outcome().equals("FAILED"));

            sandbox.group().start();

            assertThat(Patience.await("the rest").until(out::lines, lines -> lines.contains("6")))
                    .containsExactly("4", "5", "6");
            assertThat(consumer.bulletins()).isEmpty();
        }
    }
}
