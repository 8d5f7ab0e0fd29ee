package io.nifikinesis;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.nifi.util.LogMessage;
import org.apache.nifi.util.MockComponentLog;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;

/** What a processor under a TestRunner has transferred and logged. */
public final class Results {
    private Results() {}

    public static List<String> contents(TestRunner runner, String relationship) {
        return each(runner, relationship, MockFlowFile::getContent);
    }

    public static List<String> lines(TestRunner runner, String relationship) {
        return contents(runner, relationship).stream().flatMap(String::lines).toList();
    }

    public static List<byte[]> data(TestRunner runner, String relationship) {
        return each(runner, relationship, MockFlowFile::getData);
    }

    public static List<String> attribute(TestRunner runner, String relationship, String name) {
        return each(runner, relationship, flowFile -> flowFile.getAttribute(name));
    }

    /** Warnings, then errors. */
    public static List<String> bulletins(TestRunner runner) {
        MockComponentLog log = runner.getLogger();
        return Stream.concat(texts(log.getWarnMessages()), texts(log.getErrorMessages()))
                .toList();
    }

    /** Information, then the bulletins. */
    public static List<String> logged(TestRunner runner) {
        return Stream.concat(texts(runner.getLogger().getInfoMessages()), bulletins(runner).stream())
                .toList();
    }

    /** Copies first, since other threads log meanwhile. */
    private static Stream<String> texts(List<LogMessage> messages) {
        return Arrays.stream(messages.toArray(new LogMessage[0]))
                .filter(Objects::nonNull)
                .map(message -> message.getMsg() + Arrays.toString(message.getArgs()));
    }

    private static <T> List<T> each(TestRunner runner, String relationship, Function<MockFlowFile, T> part) {
        return runner.getFlowFilesForRelationship(relationship).stream()
                .map(part)
                .toList();
    }
}
