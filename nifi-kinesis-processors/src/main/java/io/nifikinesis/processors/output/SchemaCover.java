package io.nifikinesis.processors.output;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.apache.nifi.serialization.record.type.RecordDataType;
import org.jspecify.annotations.Nullable;

/**
 * Lets records share a FlowFile of one schema, such as Avro, when their inferred schemas differ only by accident: a
 * null has no type, an empty array has no element type, and 2 is an integer where 2.5 is not. Numbers go into a choice
 * of number types, so each keeps its own. Other differences need a new FlowFile.
 */
final class SchemaCover {

    private static final Set<RecordFieldType> NUMBERS =
            EnumSet.of(RecordFieldType.INT, RecordFieldType.LONG, RecordFieldType.DOUBLE);

    private SchemaCover() {}

    /** Empty if the schema holds the record unchanged; otherwise one that does, and keeps what it can of the first. */
    static Optional<RecordSchema> widen(RecordSchema schema, Record record) {
        RecordSchema own = record.getSchema();
        if (!own.getFieldNames().equals(schema.getFieldNames())) {
            return Optional.of(own);
        }
        List<RecordField> fields = new ArrayList<>(schema.getFields());
        boolean widened = false;
        for (int i = 0; i < fields.size(); i++) {
            RecordField field = own.getField(i);
            Optional<DataType> wider = widen(fields.get(i).getDataType(), field.getDataType(), record.getValue(field));
            if (wider.isPresent()) {
                fields.set(i, new RecordField(field.getFieldName(), wider.get()));
                widened = true;
            }
        }
        return widened ? Optional.of(new SimpleRecordSchema(fields)) : Optional.empty();
    }

    private static Optional<DataType> widen(DataType type, DataType own, @Nullable Object value) {
        if (value == null || type.equals(own)) {
            return Optional.empty();
        }
        if (type instanceof ArrayDataType && value instanceof Object[] elements && elements.length == 0) {
            return Optional.empty();
        }
        if (type instanceof RecordDataType parent && own instanceof RecordDataType && value instanceof Record child) {
            return widen(parent.getChildSchema(), child).map(RecordFieldType.RECORD::getRecordDataType);
        }
        List<DataType> choices = type instanceof ChoiceDataType choice ? choice.getPossibleSubTypes() : List.of(type);
        if (!isNumber(own) || !choices.stream().allMatch(SchemaCover::isNumber)) {
            return Optional.of(own);
        }
        if (choices.contains(own)) {
            return Optional.empty();
        }
        return Optional.of(RecordFieldType.CHOICE.getChoiceDataType(Stream.concat(choices.stream(), Stream.of(own))
                .sorted(Comparator.comparing(DataType::getFieldType))
                .toList()));
    }

    private static boolean isNumber(DataType type) {
        return NUMBERS.contains(type.getFieldType());
    }
}
