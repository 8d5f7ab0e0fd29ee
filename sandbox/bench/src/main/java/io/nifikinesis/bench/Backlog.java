package io.nifikinesis.bench;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterators;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.Operation;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A stream that fills while its reader's calls are held, so that a round times neither start-up nor the filling. */
final class Backlog implements AutoCloseable {
    /** A reader may bound its calls in flight. One that makes no further call for this long has made them all. */
    private static final Duration SETTLED = Duration.ofMillis(500);

    private final LocalAws aws;
    private final LocalStream stream;
    private final Iterator<Payload> payloads;
    private final Iterator<String> keys = Iterators.cycle(
            IntStream.range(0, 1000).mapToObj(i -> "device-" + i).toList());
    private List<Fault> holds = List.of();

    Backlog(LocalAws aws, String name, int shards, List<Payload> payloads) {
        this.aws = aws;
        this.stream = aws.kinesis().createStream(name, shards);
        this.payloads = Iterators.cycle(payloads);
    }

    String streamName() {
        return stream.name();
    }

    /** Waits for the reader to ask for records, and keeps it waiting. */
    void hold() {
        holds = List.of(
                aws.inject(Fault.hold().on(Operation.GET_RECORDS).stream(stream.name())),
                aws.inject(Fault.silentSubscription().stream(stream.name())));
        AtomicLong waiting = new AtomicLong();
        Stopwatch unchanged = Stopwatch.createStarted();
        Patience.await("the reader of " + stream.name())
                .atMost(Duration.ofSeconds(20))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> {
                    long calls = holds.stream().mapToLong(Fault::hits).sum();
                    if (waiting.getAndSet(calls) != calls) {
                        unchanged.reset().start();
                    }
                    return calls >= stream.shardIds().size()
                            || (calls > 0 && unchanged.elapsed().compareTo(SETTLED) > 0);
                });
        stream.trim();
    }

    /** Adds at least this many messages, shared evenly among the shards. */
    Count add(int messages) {
        Count added = Count.NONE;
        List<String> shardIds = stream.shardIds();
        long wanted = 0;
        for (String shardId : shardIds) {
            wanted += Math.ceilDiv(messages, shardIds.size());
            while (added.messages() < wanted) {
                Payload payload = payloads.next();
                stream.putToShard(shardId, keys.next(), payload.data());
                added = added.plus(payload.content());
            }
        }
        return added;
    }

    void release() {
        holds.forEach(Fault::remove);
    }

    @Override
    public void close() {
        release();
        stream.trim();
    }
}
