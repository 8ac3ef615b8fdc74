-- name: list_events
SELECT
    events.id, event_time, event_type, source_file, files.version,
    records_processed, records_inserted, records_updated, records_deleted,
    records_unchanged, records_rejected, error_message, replay_date,
    replay_date IS NOT NULL AND events.id IS NOT DISTINCT FROM files.event_id AS awaits_replay,
    metadata - 'version' AS metadata
FROM file_processing_events AS events
LEFT JOIN files ON files.id = events.file_id
WHERE %(ids)s::integer[] IS NULL OR file_id = ANY(%(ids)s)
ORDER BY events.id DESC
LIMIT %(most)s;

-- name: describe_files
SELECT
    key, version, status, error, size, sha256, record_count, rejected_count, first_seen_at,
    is_excluded, is_withdrawn,
    ARRAY(SELECT entity_id FROM exclusions WHERE file_id = files.id) AS excluded_entities
FROM files
WHERE id = ANY(%(ids)s)
ORDER BY id DESC
LIMIT %(most)s;

-- name: list_quarantine
WITH marked AS (
    SELECT quarantine.*, id = ANY(%(open_ids)s::integer[]) AS is_open
    FROM quarantine
    WHERE %(ids)s::integer[] IS NULL OR file_id = ANY(%(ids)s)
)
SELECT
    source_file, line, nullif(entity_id, '') AS entity_id, reason, is_open,
    substring(raw FOR 1000) AS raw,
    count(*) OVER () AS total
FROM marked
WHERE is_open OR %(resolved_too)s
ORDER BY file_id DESC, line
LIMIT %(most)s;

-- name: list_entity_types
SELECT DISTINCT entity_type FROM records WHERE entity_id = %(id)s ORDER BY 1 DESC;

-- name: list_ignored_records
SELECT
    files.key AS file, files.version, records.line,
    CASE WHEN files.is_withdrawn THEN 'withdrawn by a later version' ELSE 'excluded' END AS why
FROM records
JOIN files ON files.id = records.file_id
WHERE entity_id = %(id)s
    AND records.entity_type = %(entity_type)s
    AND (files.is_withdrawn OR files.is_excluded OR EXISTS (
        SELECT FROM exclusions WHERE file_id = files.id AND entity_id = records.entity_id
    ))
UNION ALL
SELECT files.key, files.version, line, 'quarantined: ' || reason
FROM quarantine
JOIN files ON files.id = quarantine.file_id
WHERE entity_id = %(id)s
ORDER BY 1, 2, 3;
