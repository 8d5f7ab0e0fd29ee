/** PublishSnowpipeStreaming's properties, and the routing of its outcomes. */
@NullMarked
package io.nifikinesis.processors.snowflake;

import org.jspecify.annotations.NullMarked;
