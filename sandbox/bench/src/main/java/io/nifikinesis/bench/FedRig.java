package io.nifikinesis.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.nifikinesis.realnifi.Connection;
import io.nifikinesis.realnifi.Feed;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A processor that takes FlowFiles of earthquake events. Its queue is filled while it is stopped. */
final class FedRig implements Rig {
    private final Flow flow;
    private final Jvm jvm;
    private final Processor contender;
    private final Destination destination;
    private final Feed feed;
    private final Connection queue;
    private final Input input;
    private final Iterator<String> events;

    /** How many lines a FlowFile holds, what a message's line is, and each FlowFile's attributes. */
    record Input(int linesPerFlowFile, UnaryOperator<String> toLine, Map<String, String> attributes) {
        static Input plain(int linesPerFlowFile) {
            return new Input(linesPerFlowFile, UnaryOperator.identity(), Map.of());
        }
    }

    /** Where a contender puts messages. */
    interface Destination {
        Destination NONE = expected -> {};

        /** Fails unless it has gained this many messages since the last call. */
        void check(long expected);

        static void require(long expected, long stored) {
            checkState(stored == expected, "Sent %s messages, but %s were stored", expected, stored);
        }
    }

    FedRig(Lab lab, Trial trial, Flow flow, Processor contender, Input input, Destination destination)
            throws IOException {
        this.flow = flow;
        this.jvm = lab.nifiJvm();
        this.contender = contender;
        this.destination = destination;
        this.input = input;
        this.events = Iterators.cycle(lab.messages(Shape.EARTHQUAKES));
        this.feed = flow.group().addFeed(lab.file(trial, "feed"));
        this.queue = flow.group().connect(feed, contender, "success");
        queue.update(Map.of("backPressureObjectThreshold", 0, "backPressureDataSizeThreshold", "0 B"));
        flow.group().start();
    }

    @Override
    public Count stage(int messages) {
        contender.stop();
        int size = input.linesPerFlowFile();
        int flowFiles = Math.ceilDiv(messages, size);
        List<String> staged =
                Stream.generate(events::next).limit((long) flowFiles * size).toList();
        List<String> lines = staged.stream().map(input.toLine()).toList();
        if (size == 1) {
            feed.sendLines(lines, input.attributes());
        } else {
            Map<String, String> attributes = new HashMap<>(input.attributes());
            attributes.put("record.count", Integer.toString(size));
            Lists.partition(lines, size)
                    .forEach(part -> feed.send((String.join("\n", part) + "\n").getBytes(UTF_8), attributes));
        }
        Patience.await("the queue to fill").until(() -> queue.size() == flowFiles);
        return new Count(
                staged.size(), 0, staged.stream().mapToLong(String::length).sum());
    }

    @Override
    public void release() {
        contender.start();
    }

    @Override
    public void checkStored(Count sent) {
        destination.check(sent.records());
    }

    @Override
    public Tally tally() {
        return flow.tally();
    }

    @Override
    public Jvm jvm() {
        return jvm;
    }

    @Override
    public void close() {
        flow.close();
    }
}
