-- name: list_unreplaced_lines
-- The quarantined lines that no correction, exclusion, deletion or replacing record has resolved.
WITH last_complete_snapshot AS (
    SELECT max(stamp) AS stamp
    FROM files
    WHERE kind = 'snapshot' AND NOT is_withdrawn AND NOT is_excluded
    GROUP BY coalesce(name_stamp::text, id::text)
    HAVING bool_and(is_complete) AND count(DISTINCT part) >= coalesce(max(part), 0)
    ORDER BY 1 DESC
    LIMIT 1
),
last_prune AS (
    SELECT max(name_stamp AT TIME ZONE stamp_time_zone) AS stamp FROM prunes, unit_state
)
SELECT
    quarantine.id, file_id, source_file, line, entity_id, reason, file.export_order,
    position('"Items"'::bytea IN raw) > 0 AS mentions_items,
    later.entity_type AS patched_table
FROM quarantine
JOIN current_files AS file ON file.id = quarantine.file_id
CROSS JOIN LATERAL (
    SELECT max(entity_type) AS entity_type, bool_or(is_deletion OR kind <> 'delta') AS replaces
    FROM live_records
    WHERE entity_id = quarantine.entity_id
        AND entity_type = coalesce(file.entity_type, entity_type)
        AND stamp >= file.stamp
        AND (export_order, line) > (file.export_order, quarantine.line)
) AS later
WHERE later.replaces IS NOT true
    AND NOT EXISTS (
        SELECT FROM exclusions WHERE file_id = file.id AND entity_id = quarantine.entity_id
    )
    -- A prune deletes each older product that its snapshot lacks. A line that names no product
    -- cannot be matched with a record, so it takes a whole snapshot to stand in for it.
    AND (coalesce(file.entity_type, 'products') = 'products' AND (
        file.stamp < (SELECT stamp FROM last_prune)
        OR (entity_id = '' AND file.stamp < (SELECT stamp FROM last_complete_snapshot))
    )) IS NOT true
ORDER BY file.event_id DESC, line, quarantine.id;
