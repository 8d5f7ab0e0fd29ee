-- The dead-letter table, in the current database and schema. Times are UTC.
CREATE TABLE IF NOT EXISTS pipeline_dlq (
    -- Openflow's four columns
    error_message VARCHAR,
    failure_timestamp TIMESTAMP_NTZ,
    raw_payload VARCHAR,
    structured_payload VARIANT,
    -- Where the message came from. A sequence number has too many digits for NUMBER.
    format_version NUMBER,
    source_stream VARCHAR,
    shard_id VARCHAR,
    partition_key VARCHAR,
    sequence_number VARCHAR,
    subsequence_number NUMBER,
    arrival_timestamp TIMESTAMP_NTZ
);

-- Optional. Snowflake then keeps its reason for each row that it rejects, in ERROR_TABLE(pipeline_dlq).
ALTER TABLE pipeline_dlq SET ERROR_LOGGING = TRUE;
