package io.nifikinesis.snowpipe;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifikinesis.snowpipe.SnowpipeException.Kind;
import java.util.Set;

/**
 * @param committedToken empty until the first commit
 * @param errors rows skipped since the channel was made
 */
record ChannelStatus(String name, String committedToken, long errors) {

    private static final Set<String> HEALTHY = Set.of("SUCCESS", "ACTIVE");

    /** Snowflake's pages give two spellings of the healthy code and of the error count. */
    static ChannelStatus of(String name, JsonNode status) throws SnowpipeException {
        String code = status.path("channel_status_code").asText("ERR_CHANNEL_DOES_NOT_EXIST");
        if (!HEALTHY.contains(code)) {
            throw new SnowpipeException(
                    Kind.CHANNEL_INVALID, code, "Snowflake invalidated channel %s (%s).".formatted(name, code));
        }
        JsonNode errors = status.path(status.has("rows_error_count") ? "rows_error_count" : "rows_errors");
        return new ChannelStatus(
                status.path("channel_name").asText(name),
                status.path("last_committed_offset_token").asText(""),
                errors.asLong());
    }
}
