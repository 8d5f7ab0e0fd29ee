/** A local Snowpipe Streaming service, as strict as Snowflake's documentation says the real one is. */
@NullMarked
package io.nifikinesis.testkit.snowpipe;

import org.jspecify.annotations.NullMarked;
