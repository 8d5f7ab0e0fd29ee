package io.nifikinesis.testkit;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import com.fasterxml.jackson.dataformat.cbor.CBORGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The two wire formats. They differ in how they write timestamps; Jackson covers the rest. */
enum Encoding {
    CBOR("application/x-amz-cbor-1.1"),
    JSON("application/x-amz-json-1.1");

    private static final ObjectMapper CBOR_MAPPER = new ObjectMapper(new CBORFactory());
    private static final ObjectMapper JSON_MAPPER = new ObjectMapper();
    private static final int EPOCH_TIME_TAG = 1;

    private final String contentType;

    Encoding(String contentType) {
        this.contentType = contentType;
    }

    static Encoding of(@Nullable String contentType) {
        return CBOR.contentType.equals(contentType) ? CBOR : JSON;
    }

    String contentType() {
        return contentType;
    }

    ObjectMapper mapper() {
        return this == CBOR ? CBOR_MAPPER : JSON_MAPPER;
    }

    long readMillis(JsonNode timestamp) {
        return this == CBOR ? timestamp.asLong() : Math.round(timestamp.asDouble() * 1000);
    }

    static void writeMillis(JsonGenerator out, long epochMillis) throws IOException {
        if (out instanceof CBORGenerator cbor) {
            cbor.writeTag(EPOCH_TIME_TAG);
            cbor.writeNumber(epochMillis);
        } else {
            out.writeNumber(BigDecimal.valueOf(epochMillis, 3));
        }
    }

    ByteBuffer encode(Reply reply) throws IOException {
        Buffer buffer = new Buffer(reply.expectedSize(this));
        try (JsonGenerator out = mapper().getFactory().createGenerator(buffer)) {
            out.writeStartObject();
            reply.writeFields(out);
            out.writeEndObject();
        }
        return buffer.view();
    }

    private static final class Buffer extends ByteArrayOutputStream {
        Buffer(int size) {
            super(size);
        }

        ByteBuffer view() {
            return ByteBuffer.wrap(buf, 0, count);
        }
    }
}
