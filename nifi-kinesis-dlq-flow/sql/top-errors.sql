-- The commonest reasons of the last 24 hours. Digits are masked, so that "at byte 7" and "at byte 90" count as one.
SELECT
    source_stream,
    REGEXP_REPLACE(error_message, '[0-9]+', 'N') AS reason,
    COUNT(*) AS dead_letters,
    MIN(failure_timestamp) AS first_failure,
    MAX(failure_timestamp) AS last_failure,
    ANY_VALUE(LEFT(COALESCE(raw_payload, TO_JSON(structured_payload)), 200)) AS example
FROM pipeline_dlq
-- SYSDATE is UTC, like the column. CURRENT_TIMESTAMP is in the session's zone.
WHERE failure_timestamp >= DATEADD(HOUR, -24, SYSDATE())
GROUP BY source_stream, reason
ORDER BY dead_letters DESC
LIMIT 20;
