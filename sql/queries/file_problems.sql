-- name: describe_unloaded_files
-- The file that got this status last, and how many there are.
SELECT
    id, files.key, files.version, files.error, files.open_attempts, repeated_errors, retry_at,
    -- Only then does a new version of the same key take this one's place.
    (files.listing IS NOT NULL OR files.name_stamp IS NOT NULL)
        AND files.stamp < files.modified_at + interval '1 day' AS is_replaceable,
    count(*) OVER () AS count,
    min(files.first_seen_at) OVER () AS since
FROM current_files
JOIN files USING (id)
WHERE current_files.status = %(status)s
ORDER BY files.event_id DESC NULLS LAST, files.open_attempts DESC, id DESC
LIMIT 1;

-- name: describe_replay
-- The marked file that has failed most often, and how many are marked.
SELECT
    files.id, files.key, files.version, files.error, files.open_attempts, repeated_errors, retry_at,
    false AS is_replaceable,
    count(*) OVER () AS count,
    min(events.replay_date) OVER () AS since
FROM marked_files
JOIN files USING (id)
JOIN file_processing_events AS events ON events.id = files.event_id
ORDER BY repeated_errors + files.open_attempts DESC, files.id
LIMIT 1;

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

-- name: list_incomplete_listings
-- Each listing's latest delivery, if a rejected line keeps it from deleting.
WITH live AS (
    SELECT source_file_id FROM channel_nodes WHERE NOT deleted
    UNION ALL
    SELECT source_file_id FROM attribute_file WHERE NOT deleted
),
latest AS MATERIALIZED (
    SELECT DISTINCT ON (listing) id, key, listing, rejected_count
    FROM files
    WHERE listing IS NOT NULL AND status = 'loaded' AND NOT is_excluded AND NOT is_withdrawn
    ORDER BY listing, export_order DESC
)
SELECT id, key, (
    SELECT count(*)
    FROM live
    JOIN files AS earlier ON earlier.id = source_file_id
    WHERE earlier.listing = latest.listing AND earlier.id <> latest.id
) AS kept
FROM latest
WHERE rejected_count > 0
ORDER BY key;

-- name: list_incomplete_corrections
-- Corrections whose rejected line leaves an earlier version counting, until the next snapshot.
SELECT id, key
FROM files AS this
WHERE version_no > 1 AND name_stamp IS NOT NULL AND listing IS NULL AND rejected_count > 0
    AND NOT is_excluded AND NOT is_withdrawn
    AND EXISTS (
        SELECT FROM files AS earlier
        WHERE earlier.key = this.key AND earlier.version_no < this.version_no
            AND earlier.status = 'loaded' AND NOT earlier.is_excluded AND NOT earlier.is_withdrawn
    )
    AND NOT EXISTS (
        SELECT FROM files
        WHERE kind = 'snapshot' AND stamp > this.stamp AND status = 'loaded' AND NOT is_excluded
    )
ORDER BY export_order;

-- name: list_parts_left_behind
-- Parts of a listing that still keep entities live, though a sibling has arrived a day later.
-- Siblings differ in their part's number or their folder. A day may have 23 hours.
WITH live AS (
    SELECT listing, count(*) AS kept
    FROM (
        SELECT source_file_id FROM channel_nodes WHERE NOT deleted
        UNION ALL
        SELECT source_file_id FROM attribute_file WHERE NOT deleted
    ) AS entities
    JOIN files ON files.id = source_file_id
    GROUP BY listing
),
latest AS (
    SELECT DISTINCT ON (listing)
        id, key, listing, is_shared, first_seen_at,
        regexp_replace(listing, '^.*/|[-_][0-9]{1,6}$', '', 'g') AS whole,
        CASE WHEN name_stamp IS NULL THEN greatest(stamp, rewritten_at) ELSE stamp END AS sent_at
    FROM files
    WHERE listing IS NOT NULL AND NOT is_excluded AND NOT is_withdrawn
    ORDER BY listing, export_order DESC
)
SELECT DISTINCT ON (part.listing)
    part.id, part.key, part.sent_at, live.kept,
    sibling.key AS sibling, sibling.first_seen_at AS sibling_seen_at
FROM latest AS part
JOIN live USING (listing)
JOIN latest AS sibling USING (whole, is_shared)
WHERE sibling.sent_at >= part.sent_at + interval '23 hours'
ORDER BY part.listing, sibling.sent_at DESC;

-- name: describe_unclear_stamps
-- Files since the last snapshot whose stamp names two moments, or none, because the clocks changed.
-- PostgreSQL takes the later of two. The earlier is the one under the offset of the day before.
SELECT
    id, key, stamp_time_zone AS time_zone,
    count(*) OVER () AS count,
    max(first_seen_at) OVER () AS seen_at
FROM files
CROSS JOIN unit_state
CROSS JOIN LATERAL (
    SELECT (name_stamp - interval '1 day') AT TIME ZONE stamp_time_zone + interval '24 hours'
) AS other (earlier)
WHERE stamp_time_zone <> 'UTC' AND status = 'loaded' AND NOT is_excluded AND NOT is_withdrawn
    AND stamp >= coalesce((
        SELECT max(stamp) - interval '59 minutes 59 seconds'
        FROM files
        WHERE kind = 'snapshot' AND status = 'loaded' AND NOT is_excluded
    ), '-infinity')
    AND (
        stamp AT TIME ZONE stamp_time_zone <> name_stamp
        OR (earlier <> stamp AND earlier AT TIME ZONE stamp_time_zone = name_stamp)
    )
ORDER BY export_order DESC
LIMIT 1;
