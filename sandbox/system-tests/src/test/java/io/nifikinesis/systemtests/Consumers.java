package io.nifikinesis.systemtests;

import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.LocalAws;
import java.util.Map;

/** For tests that start a NiFi of their own. */
final class Consumers {
    private Consumers() {}

    /** Adds a ConsumeKinesis that reads lines from the local Kinesis, unless the properties differ. */
    static Processor add(Group group, LocalAws aws, Map<String, String> properties) {
        return group.addProcessor(
                        "ConsumeKinesis",
                        LocalParameters.processor(
                                group.addCredentials(),
                                aws.endpoint(),
                                Map.of("Processing Strategy", "LINE_DELIMITED")))
                .set(properties)
                .autoTerminate("parse.failure");
    }
}
