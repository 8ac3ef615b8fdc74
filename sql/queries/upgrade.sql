-- name: list_stored_names
SELECT id, key, name_stamp, part, listing FROM files;

-- name: update_stored_names
UPDATE files
SET name_stamp = parsed.name_stamp,
    part = parsed.part,
    listing = parsed.listing,
    stamp = coalesce(parsed.name_stamp AT TIME ZONE stamp_time_zone, stamp)
FROM unit_state, jsonb_to_recordset(%(files)s) AS parsed (
    id integer, name_stamp timestamp, part integer, listing text
)
WHERE files.id = parsed.id;

UPDATE records
SET stamp = files.stamp
FROM jsonb_to_recordset(%(files)s) AS parsed (id integer)
JOIN files USING (id)
WHERE records.file_id = files.id AND files.kind = 'snapshot' AND records.stamp <> files.stamp;

-- name: release_channel_roots
WITH released AS (
    DELETE FROM quarantine WHERE starts_with(lower(reason), 'its type is ''channel'',')
    RETURNING file_id
)
UPDATE files
SET record_count = record_count - roots.count, rejected_count = rejected_count - roots.count
FROM (SELECT file_id, count(*) FROM released GROUP BY file_id) AS roots
WHERE files.id = roots.file_id
RETURNING files.id;

-- name: identify_moved_files
-- When a load was killed and the export then moved, the file came again as the key's next version.
UPDATE files
SET sha256 = next.sha256
FROM files AS next
WHERE files.error = 'this version has gone from the source'
    AND files.sha256 IS NULL
    AND next.location <> files.location
    AND (next.key, next.size, next.version_no) = (files.key, files.size, files.version_no + 1);

-- name: list_files_with_copies
SELECT id
FROM (SELECT id, count(*) OVER (PARTITION BY name, size) FROM files) AS lookalikes
WHERE count > 1;
