-- The same rows as before. The + 0 keeps PostgreSQL from finding an entity's records through the
-- index on file_id. It would do that until it has analyzed a large load, and so read the whole
-- file's index for each entity.
CREATE OR REPLACE VIEW live_records AS
SELECT records.*, files.kind, files.listing, files.export_order
FROM records
JOIN files ON files.id = records.file_id + 0
WHERE NOT files.is_excluded
    AND NOT files.is_withdrawn
    AND NOT EXISTS (
        SELECT FROM exclusions
        WHERE exclusions.file_id = records.file_id AND exclusions.entity_id = records.entity_id
    );
