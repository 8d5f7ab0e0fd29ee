package io.nifikinesis.snowpipe;

import org.jspecify.annotations.Nullable;

/**
 * How far a delivery came.
 *
 * @param committed so many rows, from the first on, were stored or skipped
 * @param errors how many of those were skipped; Snowflake does not say which
 * @param fault why the delivery ended early, if it did
 */
record Receipt(long committed, long errors, @Nullable SnowpipeException fault) {}
