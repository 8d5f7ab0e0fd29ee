package io.nifikinesis.fetch;

import io.nifikinesis.payload.StreamRecord;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;

/** One shard's next records. The shard waits until the batch is settled, and only the first word on it counts. */
public final class Batch {

    private final String shardId;
    private final List<StreamRecord> records;
    private final long millisBehind;
    private final IntConsumer settle;
    private final AtomicBoolean settled = new AtomicBoolean();

    Batch(String shardId, List<StreamRecord> records, long millisBehind, IntConsumer settle) {
        this.shardId = shardId;
        this.records = records;
        this.millisBehind = millisBehind;
        this.settle = settle;
    }

    public String shardId() {
        return shardId;
    }

    public List<StreamRecord> records() {
        return records;
    }

    public long millisBehind() {
        return millisBehind;
    }

    /** This many leading records are safe in NiFi. The rest come again. */
    public void committed(int count) {
        if (settled.compareAndSet(false, true)) {
            settle.accept(count);
        }
    }

    /** All the records come again, after a pause. */
    public void failed() {
        committed(0);
    }
}
