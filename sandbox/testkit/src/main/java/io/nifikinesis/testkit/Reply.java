package io.nifikinesis.testkit;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of a reply, written straight to the wire format. */
@FunctionalInterface
interface Reply {
    Reply EMPTY = out -> {};

    void writeFields(JsonGenerator out) throws IOException;

    /** Lets a large reply be written without growing its buffer. */
    default int expectedSize(Encoding encoding) {
        return 1024;
    }

    default Reply and(Reply more) {
        return out -> {
            writeFields(out);
            more.writeFields(out);
        };
    }

    /** A structure from names and values in turn. Null values are left out, as AWS leaves them out. */
    static Reply of(@Nullable Object... namesAndValues) {
        return out -> {
            for (int i = 0; i < namesAndValues.length; i += 2) {
                Object value = namesAndValues[i + 1];
                if (value != null) {
                    out.writeFieldName(String.valueOf(namesAndValues[i]));
                    write(out, value);
                }
            }
        };
    }

    private static void write(JsonGenerator out, Object value) throws IOException {
        switch (value) {
            case Reply structure -> {
                out.writeStartObject();
                structure.writeFields(out);
                out.writeEndObject();
            }
            case List<?> list -> {
                out.writeStartArray();
                for (Object element : list) {
                    write(out, element);
                }
                out.writeEndArray();
            }
            case Instant time -> Encoding.writeMillis(out, time.toEpochMilli());
            case Boolean flag -> out.writeBoolean(flag);
            case BigInteger hashKey -> out.writeString(hashKey.toString());
            case Number number -> out.writeNumber(number.longValue());
            default -> out.writeString(value.toString());
        }
    }
}
