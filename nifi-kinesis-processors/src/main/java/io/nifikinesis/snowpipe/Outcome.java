package io.nifikinesis.snowpipe;

/** What became of the rows of one file. */
public sealed interface Outcome {

    record Committed(long rows) implements Outcome {}

    /** Snowflake skipped {@code errors} of the rows, and stored the others. */
    record Rejected(long rows, long errors) implements Outcome {}

    /** The file can never be sent as it is, so none of it was. */
    record Unsendable(String reason) implements Outcome {}

    /** A later try may work. Some of the rows may be stored already. */
    record Failed(long rows, SnowpipeException cause) implements Outcome {}

    /** A stop came first. */
    record Unfinished() implements Outcome {}

    record Empty() implements Outcome {}
}
