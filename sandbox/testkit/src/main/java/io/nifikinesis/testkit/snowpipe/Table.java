package io.nifikinesis.testkit.snowpipe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** A table and its default pipe. A row maps upper-case column names to text, and lacks the columns that are NULL. */
public final class Table {

    private final Map<String, ColumnType> columns;
    private final Map<String, Channel> channels = new HashMap<>();
    private final List<Map<String, String>> rows = new ArrayList<>();
    private Predicate<Map<String, String>> rejected = row -> false;

    Table(Map<String, ColumnType> columns) {
        this.columns = Map.copyOf(columns);
    }

    /** The committed rows, in order. */
    public synchronized List<Map<String, String>> rows() {
        channels.values().forEach(Channel::commitDue);
        return List.copyOf(rows);
    }

    public int size() {
        return rows().size();
    }

    /** The rows as the shipped export.sql unloads them: NDJSON, with each VARIANT as JSON text. */
    public String export() {
        StringBuilder lines = new StringBuilder();
        for (Map<String, String> row : rows()) {
            ObjectNode line = Variants.JSON.createObjectNode();
            row.forEach((column, text) -> {
                if (columns.get(column) == ColumnType.NUMBER) {
                    line.put(column, Long.parseLong(text));
                } else {
                    line.put(column, text);
                }
            });
            lines.append(Variants.text(line)).append('\n');
        }
        return lines.toString();
    }

    /** Rejects these rows too, as a constraint would. */
    public synchronized void reject(Predicate<Map<String, String>> rejected) {
        this.rejected = rejected;
    }

    public synchronized List<String> channelNames() {
        return List.copyOf(channels.keySet());
    }

    /** The caller holds this table's lock, which also guards its channels. */
    Map<String, Channel> channels() {
        return channels;
    }

    /** False if the row is skipped as an error. Keys match columns in any case, and unknown ones are ignored. */
    boolean insert(String line) {
        Map<String, String> row = new HashMap<>();
        try {
            for (Map.Entry<String, JsonNode> field :
                    Variants.JSON.readValue(line, ObjectNode.class).properties()) {
                String column = field.getKey().toUpperCase(Locale.ROOT);
                ColumnType type = columns.get(column);
                if (type != null && !field.getValue().isNull()) {
                    row.put(column, type.cast(field.getValue()));
                }
            }
        } catch (IOException | RuntimeException e) {
            return false;
        }
        return !rejected.test(row) && rows.add(Map.copyOf(row));
    }
}
