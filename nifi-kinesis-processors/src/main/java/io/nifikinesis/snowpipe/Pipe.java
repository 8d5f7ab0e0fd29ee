package io.nifikinesis.snowpipe;

/** Where rows go. Each part is a name as SQL writes it. */
public record Pipe(String database, String schema, String name) {

    /** The default pipe, which Snowflake makes for a table on first use. */
    public static Pipe ofTable(String database, String schema, String table) {
        return new Pipe(database, schema, table.replaceFirst("\"?$", "-STREAMING$0"));
    }

    /** For provenance. */
    public String uri() {
        return "snowflake:///" + path();
    }

    String path() {
        return "databases/%s/schemas/%s/pipes/%s"
                .formatted(Names.encode(database), Names.encode(schema), Names.encode(name));
    }

    @Override
    public String toString() {
        return database + "." + schema + "." + name;
    }
}
