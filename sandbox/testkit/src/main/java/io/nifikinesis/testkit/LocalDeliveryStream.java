package io.nifikinesis.testkit;

import java.io.ByteArrayOutputStream;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** A Firehose delivery stream, and a test's direct handle on it. */
public final class LocalDeliveryStream {
    private final String name;
    private final Collection<byte[]> records = new ConcurrentLinkedQueue<>();
    private final AtomicLong count = new AtomicLong();
    private final Quota recordRate = new Quota(500_000);
    private final Quota byteRate = new Quota(5 * Shard.MIB);
    private volatile boolean kinesisSource;

    LocalDeliveryStream(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    public String arn() {
        return "arn:aws:firehose:" + LocalAws.REGION + ":" + LocalAws.ACCOUNT + ":deliverystream/" + name;
    }

    /** In the order in which they were accepted. */
    public List<byte[]> records() {
        return List.copyOf(records);
    }

    public long recordCount() {
        return count.get();
    }

    /** The records end to end, as Firehose would deliver them in one file. */
    public byte[] delivered() {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        records.forEach(file::writeBytes);
        return file.toByteArray();
    }

    /** Makes a Kinesis stream the source, which disables direct puts. */
    public void setKinesisSource(boolean on) {
        kinesisSource = on;
    }

    boolean hasKinesisSource() {
        return kinesisSource;
    }

    boolean withinQuota(int bytes) {
        return recordRate.tryTakeWith(byteRate, bytes);
    }

    /** Returns the record's id. */
    String append(byte[] data) {
        records.add(data);
        return name + "-" + count.incrementAndGet();
    }

    Reply describe() {
        return Reply.of(
                "DeliveryStreamName",
                name,
                "DeliveryStreamARN",
                arn(),
                "DeliveryStreamStatus",
                "ACTIVE",
                "DeliveryStreamType",
                kinesisSource ? "KinesisStreamAsSource" : "DirectPut",
                "VersionId",
                "1",
                "Destinations",
                List.of(),
                "HasMoreDestinations",
                false);
    }
}
