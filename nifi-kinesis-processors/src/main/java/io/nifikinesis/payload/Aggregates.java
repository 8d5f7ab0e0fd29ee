package io.nifikinesis.payload;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The Kinesis Producer Library's format: four magic bytes, a protobuf message, and that message's MD5. */
public final class Aggregates {

    public static final int MAX_MEMBERS = 100_000;

    private static final Bytes MAGIC = Bytes.of(new byte[] {(byte) 0xF3, (byte) 0x89, (byte) 0x9A, (byte) 0xC2});
    private static final int DIGEST_LENGTH = 16;

    // Protobuf tags: a field's number, then three bits of wire type.
    private static final int KEY = (1 << 3) | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int MEMBER = (3 << 3) | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int MEMBER_KEY_INDEX = (1 << 3) | WireFormat.WIRETYPE_VARINT;
    private static final int MEMBER_DATA = (3 << 3) | WireFormat.WIRETYPE_LENGTH_DELIMITED;

    /** The data is a view of the aggregate. */
    public record Member(String partitionKey, Bytes data) {}

    private record Entry(long keyIndex, Bytes data) {}

    private Aggregates() {}

    public static boolean isAggregate(Bytes data) {
        return data.startsWith(MAGIC);
    }

    /** All the members in order, or none: a damaged aggregate is refused whole. */
    public static List<Member> unpack(Bytes aggregate) throws BadPayloadException {
        int length = aggregate.length() - MAGIC.length() - DIGEST_LENGTH;
        if (length < 0) {
            throw damaged("it is cut off");
        }
        Bytes body = new Bytes(aggregate.array(), aggregate.offset() + MAGIC.length(), length);
        if (!Arrays.equals(md5(body), 0, DIGEST_LENGTH, body.array(), body.end(), aggregate.end())) {
            throw damaged("its checksum does not match");
        }
        try {
            return members(body);
        } catch (IOException e) {
            throw damaged("its protobuf message cannot be read");
        }
    }

    /** One aggregate of one key's messages. Its length is {@link #overhead} plus each {@link #memberSize}. */
    public static Bytes pack(String partitionKey, List<Bytes> messages) {
        int size = overhead(partitionKey);
        for (Bytes message : messages) {
            size += memberSize(message.length());
        }
        byte[] aggregate = Arrays.copyOf(MAGIC.array(), size);
        Bytes body = new Bytes(aggregate, MAGIC.length(), size - MAGIC.length() - DIGEST_LENGTH);
        CodedOutputStream out = CodedOutputStream.newInstance(aggregate, body.offset(), body.length());
        try {
            out.writeUInt32NoTag(KEY);
            out.writeStringNoTag(partitionKey);
            for (Bytes message : messages) {
                out.writeUInt32NoTag(MEMBER);
                out.writeUInt32NoTag(entrySize(message.length()));
                out.writeUInt32NoTag(MEMBER_KEY_INDEX);
                out.writeUInt64NoTag(0);
                out.writeUInt32NoTag(MEMBER_DATA);
                out.writeUInt32NoTag(message.length());
                out.writeRawBytes(message.array(), message.offset(), message.length());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        System.arraycopy(md5(body), 0, aggregate, body.end(), DIGEST_LENGTH);
        return Bytes.of(aggregate);
    }

    public static int overhead(String partitionKey) {
        return MAGIC.length() + 1 + CodedOutputStream.computeStringSizeNoTag(partitionKey) + DIGEST_LENGTH;
    }

    public static int memberSize(int messageLength) {
        return fieldSize(entrySize(messageLength));
    }

    private static int entrySize(int messageLength) {
        return CodedOutputStream.computeUInt64Size(1, 0) + fieldSize(messageLength);
    }

    private static int fieldSize(int length) {
        return 1 + CodedOutputStream.computeUInt32SizeNoTag(length) + length;
    }

    private static List<Member> members(Bytes body) throws IOException, BadPayloadException {
        CodedInputStream in = CodedInputStream.newInstance(body.array(), body.offset(), body.length());
        List<String> keys = new ArrayList<>();
        List<Entry> entries = new ArrayList<>();
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case KEY -> keys.add(key(in));
                case MEMBER -> entries.add(entry(in, body));
                default -> in.skipField(tag);
            }
            if (Math.max(keys.size(), entries.size()) > MAX_MEMBERS) {
                throw new BadPayloadException(
                        "The KPL aggregate holds more than the limit of " + MAX_MEMBERS + " messages or keys");
            }
        }
        if (entries.isEmpty()) {
            throw damaged("it holds no message");
        }
        List<Member> members = new ArrayList<>(entries.size());
        for (Entry entry : entries) {
            if (entry.keyIndex() < 0 || entry.keyIndex() >= keys.size()) {
                throw damaged("a message has no partition key");
            }
            members.add(new Member(keys.get((int) entry.keyIndex()), entry.data()));
        }
        return members;
    }

    private static String key(CodedInputStream in) throws IOException, BadPayloadException {
        String key = in.readStringRequireUtf8();
        // Kinesis cannot enforce its limit inside an aggregate, and every member repeats its key.
        if (key.codePointCount(0, key.length()) > StreamRecord.MAX_KEY_CHARACTERS) {
            throw damaged("a partition key is longer than " + StreamRecord.MAX_KEY_CHARACTERS + " characters");
        }
        return key;
    }

    private static Entry entry(CodedInputStream in, Bytes body) throws IOException, BadPayloadException {
        int outerLimit = in.pushLimit(in.readRawVarint32());
        long keyIndex = -1;
        Bytes data = null;
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case MEMBER_KEY_INDEX -> keyIndex = in.readUInt64();
                case MEMBER_DATA -> {
                    int length = in.readRawVarint32();
                    data = new Bytes(body.array(), body.offset() + in.getTotalBytesRead(), length);
                    in.skipRawBytes(length);
                }
                default -> in.skipField(tag);
            }
        }
        in.popLimit(outerLimit);
        if (data == null) {
            throw damaged("a message has no data");
        }
        return new Entry(keyIndex, data);
    }

    private static BadPayloadException damaged(String problem) {
        return new BadPayloadException("Damaged KPL aggregate: " + problem);
    }

    private static byte[] md5(Bytes bytes) {
        try {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            digest.update(bytes.array(), bytes.offset(), bytes.length());
            return digest.digest();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("KPL aggregates need MD5, which this Java runtime lacks", e);
        }
    }
}
