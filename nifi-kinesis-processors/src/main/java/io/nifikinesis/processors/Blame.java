package io.nifikinesis.processors;

import com.google.common.base.Throwables;
import io.nifikinesis.payload.BadPayloadException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;

/** Decides whether a failure of a reader or writer that has seen a message is that message's fault. */
public final class Blame {

    private static final int MAX_CAUSES_NAMED = 4;

    private static final List<Class<?>> OUTAGES = List.of(
            SocketException.class,
            UnknownHostException.class,
            SSLException.class,
            HttpTimeoutException.class,
            InterruptedIOException.class,
            InterruptedException.class,
            TimeoutException.class);

    /** NiFi's Confluent client reports a 401 or 503 as a missing schema too. Only for a 404 does it quote no reply. */
    private static final Pattern ERROR_REPLY = Pattern.compile("failure response message: (?!null$)");

    private Blame() {}

    /**
     * The refusal of the message. It names the exceptions' types only, because their texts quote the payload.
     *
     * @throws IOException if the fault lies elsewhere
     */
    public static BadPayloadException onMessage(String step, Throwable failure) throws IOException {
        List<Throwable> causes = Throwables.getCausalChain(failure);
        if (causes.stream().anyMatch(Blame::isOutage) || isRegistryFailure(causes)) {
            throw new IOException("The " + step + " failed for a reason other than the message", causes.getLast());
        }
        return new BadPayloadException("The " + step + " failed on this message: "
                + causes.stream()
                        .map(cause -> cause.getClass().getSimpleName())
                        .distinct()
                        .limit(MAX_CAUSES_NAMED)
                        .collect(Collectors.joining(", caused by ")));
    }

    private static boolean isOutage(Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            // Garbage in a binary format can ask for one huge array. Then the heap, just collected, has room.
            Runtime runtime = Runtime.getRuntime();
            return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 4 * 3;
        }
        return OUTAGES.stream().anyMatch(type -> type.isInstance(cause));
    }

    /** Of all that a schema registry can throw, only its word that it has no such schema is about the message. */
    private static boolean isRegistryFailure(List<Throwable> causes) {
        boolean fromRegistry = causes.stream()
                .flatMap(cause -> Arrays.stream(cause.getStackTrace()))
                .anyMatch(frame -> frame.getMethodName().equals("retrieveSchema"));
        Throwable root = causes.getLast();
        return fromRegistry
                && (!root.getClass().getSimpleName().contains("NotFound")
                        || ERROR_REPLY
                                .matcher(String.valueOf(root.getMessage()))
                                .find());
    }
}
