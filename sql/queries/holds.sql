-- name: count_unfinished_replays
SELECT count(*) FROM marked_files WHERE status = 'loaded';

-- name: describe_input
WITH unloaded AS (SELECT key, export_order FROM current_files WHERE status <> 'loaded')
SELECT
    (
        SELECT key
        FROM files
        WHERE status = 'loaded' AND NOT is_excluded AND NOT is_withdrawn
        ORDER BY stamp DESC, export_order DESC
        LIMIT 1
    ) AS newest_file,
    (SELECT count(*) FROM unloaded) AS files_not_loaded_count,
    ARRAY(SELECT key FROM unloaded ORDER BY export_order LIMIT %(most)s) AS files_not_loaded;

-- name: list_newest_snapshot_parts
-- With each part's last line, if that was rejected.
SELECT key, version, name_stamp, status = 'loaded', is_complete, (
    SELECT raw
    FROM quarantine
    WHERE file_id = files.id
        AND line = (SELECT max(line) FROM quarantine WHERE file_id = files.id)
        AND NOT EXISTS (SELECT FROM records WHERE file_id = files.id AND line >= quarantine.line)
    LIMIT 1
)
FROM files
WHERE kind = 'snapshot' AND NOT is_excluded AND NOT is_withdrawn AND name_stamp = (
    SELECT max(name_stamp) FROM files WHERE kind = 'snapshot' AND NOT is_excluded AND NOT is_withdrawn
)
ORDER BY part, key, version_no;

-- name: list_arrivals
-- The files that count, and that were first loaded in this time.
WITH loads AS (
    SELECT *
    FROM file_processing_events AS events
    WHERE event_type = 'file_complete'
        AND event_time > coalesce(%(since)s::timestamptz, '-infinity')
        AND event_time <= %(until)s
        AND NOT EXISTS (
            SELECT FROM file_processing_events AS earlier
            WHERE earlier.file_id = events.file_id
                AND earlier.event_type = 'file_complete'
                AND earlier.id < events.id
        )
)

SELECT
    files.id, files.key, files.version, files.entity_type,
    files.record_count AS records,
    loads.records_inserted + loads.records_updated + loads.records_deleted
        + coalesce((metadata -> 'others_updated')::integer, 0)
        + coalesce((metadata -> 'others_deleted')::integer, 0) AS changed,
    metadata ? 'corrected' AS is_correction,
    -- The most records that this part of a snapshot has had, from the start of this time.
    coalesce((
        SELECT max(earlier.record_count)
        FROM files AS earlier
        WHERE files.kind = 'snapshot'
            AND earlier.key = files.key
            AND earlier.version_no < files.version_no
            AND NOT earlier.is_excluded
            AND NOT EXISTS (
                SELECT FROM files AS later
                WHERE later.key = files.key
                    AND later.version_no > earlier.version_no
                    AND later.status = 'loaded'
                    AND NOT later.is_excluded
                    AND later.id NOT IN (SELECT file_id FROM loads)
            )
    ), 0) AS earlier_records
FROM loads
JOIN files ON files.id = loads.file_id
WHERE NOT files.is_excluded AND NOT files.is_withdrawn
ORDER BY files.export_order;

-- name: list_exclusion_events
SELECT event_type, event_time, source_file
FROM file_processing_events
WHERE event_type IN ('exclude', 'exclude_undone', 'prune', 'prune_undone')
    AND event_time > %(since)s
ORDER BY id DESC;
