package io.nifikinesis.flows;

import static com.google.common.collect.ImmutableMap.toImmutableMap;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the flow definitions into the folder given as the only argument. */
public final class FlowDefinitions {
    private static final DefaultIndenter INDENTER = new DefaultIndenter("  ", "\n");
    private static final ObjectWriter JSON = JsonMapper.builder()
            .enable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .build()
            .writer(new DefaultPrettyPrinter().withObjectIndenter(INDENTER));

    private FlowDefinitions() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        for (Map.Entry<String, String> file : byFileName().entrySet()) {
            System.out.println(Files.writeString(folder.resolve(file.getKey()), file.getValue()));
        }
    }

    static Map<String, String> byFileName() {
        return Stream.of(
                        DeadLetterFlows.sinkStream(),
                        DeadLetterFlows.sinkSnowflake(),
                        DeadLetterFlows.dlqToStream(),
                        DeadLetterFlows.dlqToSnowflake(),
                        ReplayFlows.fromStream(),
                        ReplayFlows.fromTable())
                .collect(toImmutableMap(canvas -> canvas.name() + ".json", FlowDefinitions::json));
    }

    private static String json(Canvas canvas) {
        try {
            return JSON.writeValueAsString(canvas.snapshot()) + "\n";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
