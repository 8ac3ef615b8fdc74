-- Run for each unit on every deploy that has a warehouse. Its role cannot change the catalog, and
-- the analysts' can only read Silver and Gold.
GRANT USAGE ON SCHEMA {schema} TO pimbridge_warehouse;
GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO pimbridge_warehouse;
GRANT EXECUTE ON FUNCTION analyze_warehouse TO pimbridge_warehouse;
GRANT INSERT, UPDATE, DELETE ON alerts TO pimbridge_warehouse;
GRANT INSERT, UPDATE, DELETE, TRUNCATE
    ON warehouse_state, warehouse_files, warehouse_queue, warehouse_versions,
        warehouse_resource_changes, warehouse_definitions, warehouse_gold_rows
    TO pimbridge_warehouse;

GRANT INSERT, UPDATE, DELETE ON warehouse_recordings, warehouse_recorded_rows, warehouse_fingerprints
    TO pimbridge_warehouse, pimbridge_generator;
GRANT USAGE ON SEQUENCE warehouse_recordings_id_seq, warehouse_recorded_rows_id_seq
    TO pimbridge_warehouse, pimbridge_generator;

CREATE SCHEMA IF NOT EXISTS {silver};
CREATE SCHEMA IF NOT EXISTS {gold};
CREATE SCHEMA IF NOT EXISTS {warehouse};
GRANT USAGE, CREATE ON SCHEMA {silver}, {gold}, {warehouse} TO pimbridge_warehouse;
-- dbt's on-run-start lets the analysts read each relation that it makes.
GRANT USAGE ON SCHEMA {silver}, {gold} TO pimbridge_analyst;
