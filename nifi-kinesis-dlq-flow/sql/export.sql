-- Chooses rows to replay, and downloads them as the file that replay-from-table takes. Run it all in one session.

-- 1. Choose. Times are UTC. Keep the end in the past, so that a message that fails again is not chosen again.
CREATE OR REPLACE TEMPORARY TABLE to_replay AS
SELECT *
FROM pipeline_dlq
WHERE
    failure_timestamp >= '2026-01-31 08:00:00'
    AND failure_timestamp < '2026-01-31 12:00:00'
    -- AND source_stream = 'orders'
    -- AND error_message LIKE 'Invalid JSON%'
;

-- 2. Look. One file may hold 100,000 rows, and all of it goes to one target stream.
SELECT source_stream, COUNT(*) AS dead_letters
FROM to_replay
GROUP BY source_stream;

-- 3. Unload, in each shard's own order. A child shard has a higher id than its parents.
COPY INTO @~/dlq/replay.ndjson
FROM (
    SELECT OBJECT_CONSTRUCT(
        'raw_payload', raw_payload,
        'structured_payload', TO_JSON(structured_payload),
        'format_version', format_version,
        'source_stream', source_stream,
        'shard_id', shard_id,
        'partition_key', partition_key,
        'sequence_number', sequence_number,
        'subsequence_number', subsequence_number
    )
    FROM to_replay
    ORDER BY source_stream, shard_id, LENGTH(sequence_number), sequence_number, subsequence_number, failure_timestamp
)
FILE_FORMAT = (TYPE = JSON COMPRESSION = NONE)
SINGLE = TRUE
OVERWRITE = TRUE
MAX_FILE_SIZE = 5000000000;

-- 4. Download, with a client such as the Snowflake CLI. Then remove the staged copy: left there, it would be
-- downloaded again after a later unload that finds no rows.
GET @~/dlq/replay.ndjson file:///tmp/;
REMOVE @~/dlq/replay.ndjson;
