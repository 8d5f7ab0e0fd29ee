-- Gives Openflow's four-column table the other columns of table.sql. Its rows stay, and can still be replayed.
ALTER TABLE pipeline_dlq ADD COLUMN format_version NUMBER;
ALTER TABLE pipeline_dlq ADD COLUMN source_stream VARCHAR;
ALTER TABLE pipeline_dlq ADD COLUMN shard_id VARCHAR;
ALTER TABLE pipeline_dlq ADD COLUMN partition_key VARCHAR;
ALTER TABLE pipeline_dlq ADD COLUMN sequence_number VARCHAR;
ALTER TABLE pipeline_dlq ADD COLUMN subsequence_number NUMBER;
ALTER TABLE pipeline_dlq ADD COLUMN arrival_timestamp TIMESTAMP_NTZ;
