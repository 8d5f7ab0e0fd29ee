package io.nifikinesis.bench;

import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.testkit.LocalAws;
import java.io.IOException;
import java.util.Map;

/** A process group with one contender in it, all of whose relationships end in a tally. */
final class Flow implements AutoCloseable {
    private final Lab lab;
    private final Group group;
    private final Tally tally;

    Flow(Lab lab, Trial trial) throws IOException {
        this.lab = lab;
        this.group = lab.nifi().root().addGroup(trial.id());
        this.tally = new Tally(lab.file(trial, "tally"));
    }

    Group group() {
        return group;
    }

    Tally tally() {
        return tally;
    }

    /** What points a processor at the local services. */
    Map<String, String> awsProperties() {
        return Map.of(
                "AWS Credentials Provider Service", group.addCredentials().id(),
                "Region", LocalAws.REGION,
                "Endpoint Override URL", lab.aws().endpoint().toString());
    }

    String addReader() {
        return group.addService("JsonTreeReader", Map.of()).id();
    }

    /** NiFi's JSON reader and writer, with their defaults. */
    Map<String, String> recordProperties() {
        return Map.of(
                "Record Reader", addReader(),
                "Record Writer",
                        group.addService("JsonRecordSetWriter", Map.of()).id());
    }

    Processor addContender(String type, Map<String, String> properties) {
        Processor contender = group.addProcessor(type, properties);
        group.connect(contender, addSink(false), "success");
        String[] others = contender
                .entity()
                .at("/component/relationships")
                .valueStream()
                .map(relationship -> relationship.path("name").asText())
                .filter(name -> !name.equals("success"))
                .toArray(String[]::new);
        if (others.length > 0) {
            group.connect(contender, addSink(true), others);
        }
        return contender;
    }

    private Processor addSink(boolean failures) {
        return group.addProcessor(
                "TallyFlowFiles", Map.of("File", tally.file().toString(), "Failures", Boolean.toString(failures)));
    }

    @Override
    public void close() {
        group.stop();
    }
}
