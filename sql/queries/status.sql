-- name: describe_unloaded_files
-- The file that got this status last, and how many there are.
SELECT
    id, key, version, error, open_attempts,
    -- Only then does a new version of the same key take this one's place.
    (listing IS NOT NULL OR name_stamp IS NOT NULL) AND stamp < modified_at + interval '1 day'
        AS is_replaceable,
    count(*) OVER () AS count,
    min(first_seen_at) OVER () AS since
FROM current_files
WHERE status = %(status)s
ORDER BY event_id DESC NULLS LAST, open_attempts DESC, id DESC
LIMIT 1;

-- name: describe_quarantine
-- Files do not load in the order of their ids, and the one that loaded last is the news.
SELECT file_id, source_file, line, reason, count(*) OVER () AS count
FROM open_quarantine
JOIN files ON files.id = file_id
ORDER BY files.event_id DESC, line
LIMIT 1;

-- name: describe_replay
SELECT count(*) AS count, min(events.replay_date) AS since
FROM marked_files
JOIN file_processing_events AS events ON events.id = marked_files.event_id
HAVING count(*) > 0;

-- name: describe_snapshot
WITH parts AS (
    SELECT files.stamp, files.loaded_at, events.metadata
    FROM files
    JOIN file_processing_events AS events ON events.id = files.event_id
    WHERE kind = 'snapshot' AND name_stamp = %(stamp)s AND NOT is_excluded AND NOT is_withdrawn
)
SELECT
    max(loaded_at) AS loaded_at,
    coalesce(sum((metadata -> 'attributes_dropped')::integer), 0) AS attributes_dropped,
    coalesce(sum((metadata -> 'items_dropped')::integer), 0) AS items_dropped,
    EXISTS (
        SELECT FROM files WHERE kind = 'delta' AND stamp < (SELECT max(stamp) FROM parts)
    ) AS follows_deltas,
    (
        SELECT coalesce(sum(live.count), 0)::bigint
        FROM (SELECT source_file_id, count(*) FROM products WHERE NOT deleted GROUP BY 1) AS live
        JOIN files ON files.id = live.source_file_id
        WHERE files.stamp < (SELECT max(stamp) FROM parts)
    ) AS absent
FROM parts;

-- name: list_recent_corrections
SELECT
    id, source_file,
    metadata ->> 'version' AS version,
    (metadata -> 'corrected')::integer AS changed
FROM file_processing_events
WHERE event_time > now() - interval '23 hours' AND metadata ? 'corrected';

-- name: get_last_arrival
SELECT coalesce(max(modified_at), (SELECT created_at FROM unit_state))
FROM files
WHERE entity_type = %(entity_type)s;

-- name: list_runs
SELECT
    id, started_at, status, folder, error, manifest, is_expired,
    coalesce(published_at = (SELECT max(published_at) FROM runs), false) AS is_current
FROM runs
ORDER BY started_at DESC
LIMIT %(most)s;

-- name: get_unfinished_publication
SELECT id, started_at, error FROM runs WHERE status = 'publishing';
