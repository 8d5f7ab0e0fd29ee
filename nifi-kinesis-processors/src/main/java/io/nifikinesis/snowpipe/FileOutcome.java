package io.nifikinesis.snowpipe;

/** What became of the rows of one file. */
public sealed interface FileOutcome {

    record Committed(long rows) implements FileOutcome {}

    /** Snowflake skipped {@code errors} of the rows, and stored the others. */
    record Rejected(long rows, long errors) implements FileOutcome {}

    /** The file can never be sent as it is, so none of it was. */
    record Unsendable(String reason) implements FileOutcome {}

    /** A later try may work. Some of the rows may be stored already. */
    record Failed(long rows, SnowpipeException cause) implements FileOutcome {}

    /** A stop came first. */
    record Unfinished() implements FileOutcome {}

    record Empty() implements FileOutcome {}
}
