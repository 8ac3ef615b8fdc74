-- Run for each unit on every deploy. Neither role can change the configuration or go live.
GRANT USAGE ON SCHEMA {schema} TO pimbridge_loader, pimbridge_generator;
GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO pimbridge_loader, pimbridge_generator;
GRANT INSERT, UPDATE, DELETE ON alerts TO pimbridge_loader, pimbridge_generator;

GRANT INSERT ON file_processing_events, record_bodies, item_products, known_lines TO pimbridge_loader;
GRANT INSERT, UPDATE ON files TO pimbridge_loader;
GRANT INSERT ON exclusions TO pimbridge_loader;  -- a copy of a file inherits its exclusions
GRANT INSERT, UPDATE, DELETE ON records, quarantine, products, channel_nodes, attribute_file
    TO pimbridge_loader;
GRANT UPDATE (delta_mode, stamp_time_zone, sweep_cursor) ON unit_state TO pimbridge_loader;
GRANT USAGE ON SEQUENCE files_id_seq, file_processing_events_id_seq, quarantine_id_seq
    TO pimbridge_loader;

GRANT INSERT, UPDATE ON runs TO pimbridge_generator;
GRANT INSERT ON file_processing_events TO pimbridge_generator;  -- a forced run is logged
GRANT USAGE ON SEQUENCE file_processing_events_id_seq TO pimbridge_generator;
