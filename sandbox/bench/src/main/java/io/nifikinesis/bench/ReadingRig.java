package io.nifikinesis.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A reader of a stream. */
record ReadingRig(Backlog backlog, Tally tally, Jvm jvm, Runnable stop) implements Rig {
    private static final String STOCK_CONSUMER = "org.apache.nifi.processors.aws.kinesis.ConsumeKinesis";

    /** ConsumeKinesis in NiFi: ours, or stock NiFi's if the trial is. */
    static ReadingRig consumer(Lab lab, Trial trial, Source source, Map<String, String> settings) throws IOException {
        if (trial.isStock()) {
            lab.needDynamoDb();
        }
        Backlog backlog = source.open(lab, trial);
        Flow flow = new Flow(lab, trial);
        Map<String, String> properties = new HashMap<>(settings);
        properties.putAll(flow.awsProperties());
        properties.put("Stream Name", backlog.streamName());
        properties.put("Application Name", trial.slug());
        properties.put("Initial Stream Position", "TRIM_HORIZON");
        if ("RECORD".equals(settings.get("Processing Strategy"))) {
            properties.putAll(flow.recordProperties());
        }
        flow.addContender(trial.isStock() ? STOCK_CONSUMER : "ConsumeKinesis", properties);
        flow.group().start();
        return new ReadingRig(backlog, flow.tally(), lab.nifiJvm(), flow::close);
    }

    /** A {@link BareReader} in a JVM of its own, with NiFi's flags. */
    static ReadingRig program(Lab lab, Trial trial, Source source, Class<?> main) throws IOException {
        Backlog backlog = source.open(lab, trial);
        Tally tally = new Tally(lab.file(trial, "tally"));
        List<String> command = new ArrayList<>(List.of(Jvm.tool("java")));
        command.addAll(Jvm.FLAGS);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(
                lab.aws().endpoint().toString(),
                backlog.streamName(),
                tally.file().toString()));
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(lab.file(trial, "log").toFile())
                .start();
        return new ReadingRig(
                backlog,
                tally,
                new Jvm(process.toHandle()),
                () -> process.destroyForcibly().onExit().join());
    }

    @Override
    public Count stage(int messages) {
        backlog.hold();
        return backlog.add(messages);
    }

    @Override
    public void release() {
        backlog.release();
    }

    @Override
    public void close() {
        backlog.close();
        stop.run();
    }
}
