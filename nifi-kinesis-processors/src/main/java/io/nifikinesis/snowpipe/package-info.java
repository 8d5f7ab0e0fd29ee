/** A client for Snowflake's Snowpipe Streaming REST API. */
@NullMarked
package io.nifikinesis.snowpipe;

import org.jspecify.annotations.NullMarked;
