package io.nifikinesis.testkit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Something that goes wrong. Choose an effect, narrow it, and pass it to {@link LocalAws#inject}:
 *
 * <pre>{@code
 * Fault denied = aws.inject(Fault.fail(AwsError.ACCESS_DENIED).on(Operation.GET_RECORDS).shard(id));
 * denied.remove();
 * }</pre>
 *
 * Faults act together: a call can be delayed, have entries rejected and then lose its reply.
 */
public final class Fault implements AutoCloseable {

    enum Kind {
        DELAY,
        HOLD,
        HANG,
        FAIL,
        DROP_REPLY,
        STALL_REPLY,
        REJECT_ENTRIES,
        EMPTY_REPLY,
        FALSE_END,
        SILENCE,
        BREAK_SUBSCRIPTION
    }

    private final Kind kind;
    private final AtomicLong matches = new AtomicLong();
    private final AtomicLong hits = new AtomicLong();
    private Predicate<Call> calls = call -> true;
    private Predicate<PutEntry> entries = entry -> true;
    private BooleanSupplier chance = () -> true;
    private @Nullable AwsError error;
    private @Nullable String message;
    private Duration delay = Duration.ZERO;
    private long spared;
    private long limit = Long.MAX_VALUE;
    private volatile boolean removed;

    private Fault(Kind kind) {
        this.kind = kind;
    }

    /** The call has no effect and gets this error. */
    public static Fault fail(AwsError error) {
        return new Fault(Kind.FAIL).with(error);
    }

    /** The call has no effect and gets no reply. Removing the fault cuts off the calls that still wait. */
    public static Fault hang() {
        return new Fault(Kind.HANG);
    }

    /** The call waits until the fault is removed, and then goes ahead if its client is still there. */
    public static Fault hold() {
        return new Fault(Kind.HOLD);
    }

    /** The call waits this long before it acts. */
    public static Fault delay(Duration delay) {
        Fault fault = new Fault(Kind.DELAY);
        fault.delay = delay;
        return fault;
    }

    /** The call acts, and is then cut off without a reply. */
    public static Fault dropReply() {
        return new Fault(Kind.DROP_REPLY);
    }

    /** The call acts and half of its reply arrives. The rest follows when the fault is removed. */
    public static Fault stallReply() {
        return new Fault(Kind.STALL_REPLY);
    }

    /** Matching entries of a put are throttled, or rejected {@link #with} another error. Counts are of entries. */
    public static Fault rejectEntries(Predicate<PutEntry> entries) {
        Fault fault = new Fault(Kind.REJECT_ENTRIES);
        fault.entries = entries;
        return fault;
    }

    /** A random fraction of entries is throttled. */
    public static Fault rejectEntries(double fraction, long seed) {
        return rejectEntries(entry -> true).probability(fraction, seed);
    }

    /** GetRecords returns no records although the shard has some, and reports its lag. */
    public static Fault emptyReply() {
        return new Fault(Kind.EMPTY_REPLY);
    }

    /** GetRecords returns no records, no next iterator and no child shards, wherever the shard stands. */
    public static Fault falseEnd() {
        return new Fault(Kind.FALSE_END);
    }

    /** A subscription, new or open, stays open but sends nothing until the fault is removed. */
    public static Fault silentSubscription() {
        return new Fault(Kind.SILENCE);
    }

    /** A subscription, new or open, ends with this error inside its event stream. */
    public static Fault breakSubscription(AwsError error) {
        return new Fault(Kind.BREAK_SUBSCRIPTION).with(error);
    }

    @CanIgnoreReturnValue
    public Fault with(AwsError error) {
        this.error = error;
        return this;
    }

    /** Replaces the text of the error. */
    @CanIgnoreReturnValue
    public Fault message(String message) {
        this.message = message;
        return this;
    }

    @CanIgnoreReturnValue
    public Fault on(Operation... operations) {
        List<Operation> chosen = List.of(operations);
        return when(call -> chosen.contains(call.operation()));
    }

    /** Only calls to the stream or delivery stream of this name. */
    @CanIgnoreReturnValue
    public Fault stream(String name) {
        return when(call -> call.stream().equals(name));
    }

    /** Only reads of this shard, or entries that are bound for it. */
    @CanIgnoreReturnValue
    public Fault shard(String shardId) {
        return when(call -> call.shardId().equals(shardId));
    }

    @CanIgnoreReturnValue
    public Fault when(Predicate<Call> condition) {
        calls = calls.and(condition);
        return this;
    }

    /** Spares the first matches. */
    @CanIgnoreReturnValue
    public Fault after(int matches) {
        spared = matches;
        return this;
    }

    @CanIgnoreReturnValue
    public Fault times(int times) {
        limit = times;
        return this;
    }

    @CanIgnoreReturnValue
    public Fault probability(double probability, long seed) {
        Random random = new Random(seed);
        chance = () -> random.nextDouble() < probability;
        return this;
    }

    /** How often the fault has struck. */
    public long hits() {
        return hits.get();
    }

    public void remove() {
        removed = true;
    }

    @Override
    public void close() {
        remove();
    }

    boolean isRemoved() {
        return removed;
    }

    boolean strikes(Kind wanted, Call call) {
        return kind == wanted && !removed && calls.test(call) && takeTurn();
    }

    boolean rejects(Call call, String shardId, PutEntry entry) {
        return kind == Kind.REJECT_ENTRIES
                && !removed
                && calls.test(new Call(call.operation(), call.stream(), shardId, call.entries()))
                && entries.test(entry)
                && takeTurn();
    }

    private boolean takeTurn() {
        return matches.incrementAndGet() > spared
                && chance.getAsBoolean()
                && hits.getAndUpdate(count -> Math.min(count + 1, limit)) < limit;
    }

    Duration pause() {
        return delay;
    }

    AwsError error(Call call) {
        if (error != null) {
            return error;
        }
        return call.operation().isFirehose() ? AwsError.SERVICE_UNAVAILABLE : AwsError.THROUGHPUT_EXCEEDED;
    }

    Refusal refusal(Call call) {
        AwsError chosen = error(call);
        if (message != null) {
            return chosen.with(message);
        }
        if (chosen == AwsError.ACCESS_DENIED) {
            return chosen.with("User: arn:aws:iam::%s:user/test is not authorized to perform: %s:%s on resource: %s"
                    .formatted(
                            LocalAws.ACCOUNT,
                            call.operation().isFirehose() ? "firehose" : "kinesis",
                            call.operation().apiName(),
                            call.stream()));
        }
        return chosen.with("Injected fault for stream " + call.stream() + ".");
    }
}
