-- name: get_unit_state
SELECT delta_mode, stamp_time_zone, sweep_cursor, is_live FROM unit_state;

-- name: list_known_versions
SELECT id, key, version, stamp, modified_at, location, etag, size, sha256
FROM files
WHERE key = ANY(%(keys)s)
ORDER BY key, version_no;

-- name: register_files
INSERT INTO files (
    key, version, version_no, location, etag, size, modified_at, sha256,
    kind, entity_type, name_stamp, part, listing, is_shared, sort_name, stamp
)
SELECT
    key, version, version_no, location, etag, size, modified_at, sha256,
    kind, entity_type, name_stamp, part, listing, is_shared, sort_name,
    coalesce(name_stamp AT TIME ZONE (SELECT stamp_time_zone FROM unit_state), stamp)
FROM jsonb_populate_recordset(NULL::files, %(files)s);

-- name: make_room_for_version
UPDATE files SET version_no = version_no + 1 WHERE key = %(key)s AND version_no >= %(version_no)s;

-- name: relocate_files
UPDATE files
SET location = %(location)s, etag = moved.etag, rewritten_at = moved.rewritten_at
FROM jsonb_to_recordset(%(files)s) AS moved (id integer, etag text, rewritten_at timestamptz)
WHERE files.id = moved.id;

-- name: find_files
SELECT id, key, version, stamp, modified_at, location, etag, size, sha256
FROM files
WHERE name = substring(%(name)s FROM '[^/]*$')
    AND (right('/' || key, length(%(name)s) + 1) = '/' || %(name)s OR location || '/' || key = %(name)s)
    AND (%(version)s::text IS NULL OR %(version)s IN (version, version_no::text))
ORDER BY key, version_no DESC;

-- name: get_file
SELECT
    files.*,
    timestamptz_send(stamp) AS binary_stamp,
    EXISTS (SELECT FROM marked_files WHERE id = files.id) AS is_marked,
    EXISTS (SELECT FROM current_files WHERE id = files.id) AS is_current
FROM files
WHERE id = %(id)s;

-- name: find_version
SELECT id FROM files WHERE key = %(key)s AND version = %(version)s;

-- name: list_files_to_load
-- Files that crashed their loader come last, so that they hold up no other. So do those that have
-- left the export, since a moved copy may load in their place.
WITH wanted AS (
    SELECT id FROM marked_files
    UNION
    SELECT id FROM files WHERE status = 'waiting' AND NOT is_excluded AND %(waiting)s
    UNION
    SELECT id
    FROM current_files AS failed
    WHERE status = 'failed'
        AND key = ANY(%(present_keys)s)
        AND NOT EXISTS (SELECT FROM files WHERE key = failed.key AND version_no > failed.version_no)
)
SELECT id
FROM wanted
JOIN files USING (id)
WHERE %(max_crashes)s::integer IS NULL
    OR (open_attempts < %(max_crashes)s AND coalesce(retry_at <= now(), true))
ORDER BY key <> ALL(%(present_keys)s), open_attempts, export_order;

-- name: start_attempt
UPDATE files SET open_attempts = open_attempts + 1 WHERE id = %(id)s;

-- name: mark_loaded
UPDATE files
SET status = 'loaded', error = NULL, open_attempts = 0, repeated_errors = 0, retry_at = NULL,
    loaded_at = now(),
    sha256 = %(sha256)s, record_count = %(records)s, rejected_count = %(rejected)s
WHERE id = %(id)s;

-- name: set_sha256
UPDATE files SET sha256 = %(sha256)s WHERE id = %(id)s;

-- name: set_outcome_event
UPDATE files SET event_id = %(event_id)s WHERE id = %(id)s;

-- name: mark_error
-- A loaded file stays loaded when its replay fails. The queue's five tries and three sweeps follow
-- each other at once. After those the wait doubles from 30 minutes, up to a day.
UPDATE files
SET error = %(error)s,
    open_attempts = 0,
    repeated_errors = CASE %(status)s WHEN 'waiting' THEN repeated_errors + 1 ELSE 0 END,
    retry_at = CASE WHEN %(status)s = 'waiting' AND repeated_errors >= 7 THEN
        now() + least(interval '30 minutes' * 2 ^ least(repeated_errors - 7, 6), interval '1 day')
    END,
    status = CASE status WHEN 'loaded' THEN status ELSE %(status)s END,
    event_id = CASE status WHEN 'loaded' THEN event_id ELSE %(event_id)s END
WHERE id = %(id)s;

-- name: update_withdrawals
-- A file is withdrawn when another has taken its place.
WITH changed AS (SELECT name, entity_type FROM files WHERE id = ANY(%(ids)s)),
concerned AS (
    SELECT files.* FROM files WHERE name IN (SELECT name FROM changed)
    UNION
    SELECT files.*
    FROM files
    WHERE entity_type = 'attribute_file' AND 'attribute_file' IN (SELECT entity_type FROM changed)
),
corrected AS (
    SELECT id, key
    FROM concerned AS this
    WHERE name_stamp IS NOT NULL AND EXISTS (
        SELECT FROM files AS later
        WHERE later.key = this.key
            AND later.version_no > this.version_no
            -- A version that failed gave nothing, so even a damaged one can take its place.
            AND (later.is_complete OR (
                this.status = 'failed' AND later.status = 'loaded' AND NOT later.is_excluded
            ))
    )
),
-- A correction also replaces the copies that were made of the wrong version.
copied_before_correction AS (
    SELECT copy.id
    FROM corrected
    JOIN file_copies USING (id)
    JOIN files AS copy ON copy.id = copy_id
    WHERE copy.key <> corrected.key AND copy.version_no = 1
),
-- A version could not be read, but the same file has loaded from another place.
loaded_elsewhere AS (
    SELECT id
    FROM concerned AS this
    WHERE status = 'failed' AND EXISTS (
        SELECT FROM files AS other
        WHERE (other.name, other.size, other.is_shared) = (this.name, this.size, this.is_shared)
            AND other.status = 'loaded'
            AND other.stamp >= this.stamp
            -- Where the bytes were never read, a stamped name identifies its first version.
            AND coalesce(
                other.sha256 = this.sha256, this.name_stamp IS NOT NULL AND this.version_no = 1
            )
    )
),
displaced_by_own AS (
    SELECT id
    FROM concerned
    WHERE is_shared AND entity_type = 'attribute_file' AND EXISTS (
        SELECT FROM files WHERE entity_type = 'attribute_file' AND NOT is_shared AND is_complete
    )
),
decided AS (
    SELECT id, id IN (
        SELECT id FROM corrected
        UNION SELECT id FROM copied_before_correction
        UNION SELECT id FROM loaded_elsewhere
        UNION SELECT id FROM displaced_by_own
    ) AS is_withdrawn
    FROM concerned
)
UPDATE files
SET is_withdrawn = decided.is_withdrawn
FROM decided
WHERE files.id = decided.id AND files.is_withdrawn <> decided.is_withdrawn
RETURNING files.id;

-- name: is_correction
SELECT true
FROM files AS this
JOIN files AS earlier ON earlier.key = this.key AND earlier.version_no < this.version_no
WHERE this.id = %(id)s AND this.name_stamp IS NOT NULL AND earlier.status = 'loaded'
LIMIT 1;

-- name: insert_event
INSERT INTO file_processing_events (
    event_type, file_id, source_file, entity_type, error_message, metadata, records_processed,
    records_inserted, records_updated, records_deleted, records_unchanged, records_rejected
)
SELECT
    %(event_type)s, files.id, files.key, files.entity_type, %(error)s, %(metadata)s,
    counts[1] + counts[2] + counts[3] + counts[4] + counts[5],
    counts[1], counts[2], counts[3], counts[4], counts[5]
FROM (SELECT %(counts)s AS counts) AS given
LEFT JOIN files ON files.id = %(file_id)s
RETURNING id;

-- name: mark_for_replay
UPDATE file_processing_events SET replay_date = now() WHERE id >= %(id)s AND replay_date IS NULL;

-- name: save_sweep_cursor
UPDATE unit_state SET sweep_cursor = %(cursor)s;

-- name: list_snapshot_parts
-- The current versions of a snapshot's parts. Without a stamp, the newest one that has loaded any.
SELECT
    key, name, part, name_stamp, status, rejected_count, is_excluded, is_complete,
    EXISTS (SELECT FROM exclusions WHERE file_id = files.id) AS has_exclusions
FROM files
WHERE kind = 'snapshot'
    AND NOT is_withdrawn
    AND name_stamp = coalesce(%(stamp)s::timestamp, (
        SELECT max(name_stamp)
        FROM files
        WHERE kind = 'snapshot' AND status = 'loaded' AND NOT is_excluded
    ))
ORDER BY part, key, version_no;
