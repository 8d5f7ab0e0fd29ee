package io.nifikinesis.deadletter;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nifikinesis.payload.BadPayloadException;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.Json;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.util.DataTypeUtils;
import org.jspecify.annotations.Nullable;

/** A row that was read back, whatever its format. */
public final class Row {

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String CSV_NULL = "\\N";

    private final Map<Column, String> texts = new EnumMap<>(Column.class);
    private @Nullable Bytes nested;
    private boolean hasPayloadColumn;

    private Row() {}

    /** From a checked JSON value without white space. */
    public static Row of(Bytes json) {
        Row row = new Row();
        for (JsonMember member : JsonMember.of(json)) {
            Column column = Column.named(member.name());
            if (column == Column.STRUCTURED_PAYLOAD && member.isNested()) {
                row.nested = member.value();
            }
            if (column != null) {
                row.put(column, member.text());
            }
        }
        return row;
    }

    public static Row of(Record record) throws BadPayloadException {
        Row row = new Row();
        for (String name : record.getRawFieldNames()) {
            Column column = Column.named(name);
            if (column != null) {
                Object value = record.getValue(name);
                row.put(column, value == null ? null : text(column, value));
            }
        }
        row.dropCsvNulls();
        return row;
    }

    /** Whether it has the shape of a dead letter, even if both payloads are NULL. */
    public boolean hasPayloadColumn() {
        return hasPayloadColumn;
    }

    @Nullable
    String text(Column column) {
        return texts.get(column);
    }

    /** The record without white space, whether it came nested or as JSON text. */
    @Nullable
    Bytes structuredPayload() throws BadPayloadException {
        String text = text(Column.STRUCTURED_PAYLOAD);
        if (text == null || text.isBlank() || text.equals("null")) {
            return nested;
        }
        try {
            return Json.value(RawPayload.utf8(text));
        } catch (BadPayloadException e) {
            throw new BadPayloadException("structured_payload is not one JSON value (" + e.reason() + ")");
        }
    }

    Origin origin() {
        return Origin.parse(
                text(Column.SOURCE_STREAM),
                text(Column.SHARD_ID),
                text(Column.PARTITION_KEY),
                text(Column.SEQUENCE_NUMBER),
                text(Column.SUBSEQUENCE_NUMBER),
                null);
    }

    /** One of the two payloads is always NULL, so it shows whether the export spells NULL as Snowflake's CSV does. */
    private void dropCsvNulls() {
        String structured = text(Column.STRUCTURED_PAYLOAD);
        if (CSV_NULL.equals(structured)) {
            texts.entrySet().removeIf(cell -> cell.getKey() != Column.RAW_PAYLOAD && CSV_NULL.equals(cell.getValue()));
        } else if (structured != null && CSV_NULL.equals(text(Column.RAW_PAYLOAD))) {
            texts.values().removeIf(CSV_NULL::equals);
        }
    }

    private void put(Column column, @Nullable String text) {
        hasPayloadColumn |= column == Column.RAW_PAYLOAD || column == Column.STRUCTURED_PAYLOAD;
        if (text != null && (!text.isEmpty() || column == Column.RAW_PAYLOAD)) {
            texts.put(column, text);
        }
    }

    private static @Nullable String text(Column column, Object value) throws BadPayloadException {
        if (value instanceof CharSequence) {
            return value.toString();
        }
        return switch (column) {
            // As a number, 007 is 7: nothing can bring the text back.
            case RAW_PAYLOAD, PARTITION_KEY ->
                throw new BadPayloadException(("the Record Reader turned %s into another type than string, which can"
                                + " change it. Have it read the column as a string; for CSV, set its 'Schema Access"
                                + " Strategy' to 'Use String Fields From Header'")
                        .formatted(column.key()));
            case STRUCTURED_PAYLOAD -> json(value);
            // Rounding could give two messages one sequence number.
            case SEQUENCE_NUMBER -> value instanceof Double || value instanceof Float ? null : value.toString();
            default ->
                value instanceof BigDecimal number ? number.stripTrailingZeros().toPlainString() : value.toString();
        };
    }

    private static String json(Object value) throws BadPayloadException {
        try {
            return JSON.writeValueAsString(
                    DataTypeUtils.convertRecordFieldtoObject(value, DataTypeUtils.inferDataType(value, null)));
        } catch (JsonProcessingException e) {
            throw new BadPayloadException("structured_payload has no JSON form; export it as JSON text");
        }
    }
}
