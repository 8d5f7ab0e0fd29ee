package io.nifikinesis.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import software.amazon.kinesis.retrieval.AggregatorUtil;
import software.amazon.kinesis.retrieval.KinesisClientRecord;
import software.amazon.kinesis.retrieval.kpl.Messages;

/** The data of one Kinesis record, and what a consumer must make of it. */
record Payload(byte[] data, Count content) {
    private static final int AGGREGATE_MEMBERS = 50;

    static List<Payload> plain(List<String> messages) {
        return cutOff(messages, 0);
    }

    /** Cuts this share of the messages in half, at random places in the list. */
    static List<Payload> cutOff(List<String> messages, int percent) {
        List<Payload> payloads = new ArrayList<>();
        for (String message : messages) {
            boolean bad = payloads.size() < messages.size() * percent / 100;
            byte[] data = (bad ? message.substring(0, message.length() / 2) : message).getBytes(UTF_8);
            payloads.add(new Payload(data, new Count(bad ? 0 : 1, bad ? 1 : 0, data.length)));
        }
        Collections.shuffle(payloads, new Random(1));
        return payloads;
    }

    static List<Payload> gzipped(List<String> messages) {
        return plain(messages).stream().map(Payload::gzip).toList();
    }

    static List<Payload> aggregated(List<String> messages) {
        return Lists.partition(plain(messages), AGGREGATE_MEMBERS).stream()
                .map(Payload::aggregate)
                .toList();
    }

    /** How many messages a stored record holds, as the KCL unpacks it. */
    static int messagesIn(byte[] data) {
        KinesisClientRecord record = KinesisClientRecord.builder()
                .partitionKey("key")
                .data(ByteBuffer.wrap(data))
                .build();
        return new AggregatorUtil().deaggregate(List.of(record)).size();
    }

    private Payload gzip() {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(data);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Payload(packed.toByteArray(), content);
    }

    @SuppressWarnings("deprecation") // The KPL's format has an MD5.
    private static Payload aggregate(List<Payload> members) {
        Messages.AggregatedRecord.Builder aggregate =
                Messages.AggregatedRecord.newBuilder().addPartitionKeyTable("key");
        members.forEach(member ->
                aggregate.addRecordsBuilder().setPartitionKeyIndex(0).setData(ByteString.copyFrom(member.data)));
        byte[] body = aggregate.build().toByteArray();
        return new Payload(
                Bytes.concat(
                        AggregatorUtil.AGGREGATED_RECORD_MAGIC,
                        body,
                        Hashing.md5().hashBytes(body).asBytes()),
                members.stream().map(Payload::content).reduce(Count.NONE, Count::plus));
    }
}
