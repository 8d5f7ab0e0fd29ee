-- A role that can add dead letters, and cannot read them. It needs no warehouse.
-- Replace my_database and my_schema, and run this as a role that can create roles and users.
CREATE ROLE IF NOT EXISTS dlq_writer;
GRANT USAGE ON DATABASE my_database TO ROLE dlq_writer;
GRANT USAGE ON SCHEMA my_database.my_schema TO ROLE dlq_writer;
GRANT INSERT ON TABLE my_database.my_schema.pipeline_dlq TO ROLE dlq_writer;

-- For NiFi: a user who signs in with a key pair. Paste the public key without its BEGIN and END lines.
CREATE USER IF NOT EXISTS nifi_dlq TYPE = SERVICE DEFAULT_ROLE = dlq_writer RSA_PUBLIC_KEY = 'MIIBIjANBgkq...';
GRANT ROLE dlq_writer TO USER nifi_dlq;

-- For Openflow, in place of the user: the role that the runtime executes as.
-- GRANT ROLE dlq_writer TO ROLE openflow_my_runtime_execute_as_rl;
