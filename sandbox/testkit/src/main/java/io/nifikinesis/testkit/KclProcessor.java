package io.nifikinesis.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import software.amazon.awssdk.utils.BinaryUtils;
import software.amazon.kinesis.exceptions.InvalidStateException;
import software.amazon.kinesis.exceptions.ShutdownException;
import software.amazon.kinesis.lifecycle.events.InitializationInput;
import software.amazon.kinesis.lifecycle.events.LeaseLostInput;
import software.amazon.kinesis.lifecycle.events.ProcessRecordsInput;
import software.amazon.kinesis.lifecycle.events.ShardEndedInput;
import software.amazon.kinesis.lifecycle.events.ShutdownRequestedInput;
import software.amazon.kinesis.processor.ShardRecordProcessor;
import software.amazon.kinesis.retrieval.KinesisClientRecord;

/** The application on one shard of a {@link Kcl} worker. It reports a message once its checkpoint is stored. */
final class KclProcessor implements ShardRecordProcessor {
    private final Predicate<StoredRecord> handles;
    private final Consumer<StoredRecord> report;
    private String shardId = "";
    private boolean stopped;

    KclProcessor(Predicate<StoredRecord> handles, Consumer<StoredRecord> report) {
        this.handles = handles;
        this.report = report;
    }

    @Override
    public void initialize(InitializationInput input) {
        shardId = input.shardId();
    }

    @Override
    public void processRecords(ProcessRecordsInput input) {
        List<StoredRecord> handled = new ArrayList<>();
        for (KinesisClientRecord record : input.records()) {
            StoredRecord message = new StoredRecord(
                    shardId,
                    record.sequenceNumber(),
                    record.partitionKey(),
                    BinaryUtils.copyBytesFrom(record.data()),
                    record.approximateArrivalTimestamp());
            stopped = stopped || !handles.test(message);
            if (!stopped) {
                handled.add(message);
            }
        }
        if (handled.isEmpty()) {
            return;
        }
        KinesisClientRecord last = input.records().get(handled.size() - 1);
        try {
            input.checkpointer().checkpoint(last.sequenceNumber(), last.subSequenceNumber());
        } catch (InvalidStateException | ShutdownException e) {
            throw new IllegalStateException("Cannot checkpoint " + shardId, e);
        }
        handled.forEach(report);
    }

    @Override
    public void shardEnded(ShardEndedInput input) {
        try {
            if (!stopped) {
                input.checkpointer().checkpoint();
            }
        } catch (InvalidStateException | ShutdownException e) {
            throw new IllegalStateException("Cannot mark the end of " + shardId, e);
        }
    }

    @Override
    public void leaseLost(LeaseLostInput input) {}

    @Override
    public void shutdownRequested(ShutdownRequestedInput input) {}
}
