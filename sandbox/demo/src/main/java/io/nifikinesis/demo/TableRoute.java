package io.nifikinesis.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nifikinesis.realnifi.Feed;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.testkit.snowpipe.LocalSnowpipe;
import io.nifikinesis.testkit.snowpipe.Table;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Dead letters become rows of a Snowflake table. */
final class TableRoute implements Route {
    private static final String BINARY = "data:;base64,";

    private final LocalSnowpipe snowpipe;
    private final Table table;

    TableRoute(LocalSnowpipe snowpipe) {
        this.snowpipe = snowpipe;
        this.table = snowpipe.createDeadLetterTable(LocalParameters.TABLE);
    }

    @Override
    public String flow() {
        return "dlq-to-snowflake";
    }

    @Override
    public Map<String, String> parameters() {
        return LocalParameters.snowflake(snowpipe);
    }

    @Override
    public int delivered() {
        return table.size();
    }

    @Override
    public List<String> parkingLots() {
        return List.of("Parked messages", "Parked rows");
    }

    @Override
    public List<DeadLetter> deadLetters(Group flow) {
        return table.rows().stream().map(TableRoute::deadLetter).toList();
    }

    @Override
    public void replay(Stage stage, String target) {
        Group replay = stage.upload("replay-from-table", Map.of("Target Stream", target));
        Feed export = stage.group().addFeed(stage.folder().resolve("export"));
        stage.group().connect(export, replay.inputPort("Rows"), "success");
        export.send(table.export().getBytes(UTF_8), Map.of());
        stage.group().start();
    }

    private static DeadLetter deadLetter(Map<String, String> row) {
        Map<String, String> columns = new TreeMap<>(row);
        String key = requireNonNull(columns.remove("PARTITION_KEY"));
        String raw = requireNonNull(columns.remove("RAW_PAYLOAD"));
        return new DeadLetter(
                key,
                raw.startsWith(BINARY)
                        ? Base64.getDecoder().decode(raw.substring(BINARY.length()))
                        : raw.getBytes(UTF_8),
                columns.entrySet().stream()
                        .map(column -> "%-19s %s".formatted(column.getKey(), column.getValue()))
                        .toList());
    }
}
