-- name: list_file_entities
SELECT entity_type, entity_id FROM records WHERE file_id = ANY(%(file_ids)s);

-- name: list_entities_listed_before
-- The entities that these deliveries of a listing may delete: all since its last complete delivery,
-- and any that an exclusion spared from that one.
WITH deliveries AS (
    SELECT this.listing, this.stamp, (
        SELECT max(earlier.stamp)
        FROM files AS earlier
        WHERE earlier.listing = this.listing
            AND earlier.stamp < this.stamp
            AND earlier.is_complete
            AND NOT earlier.is_withdrawn
            AND NOT EXISTS (SELECT FROM exclusions WHERE file_id = earlier.id)
    ) AS since
    FROM files AS this
    WHERE this.id = ANY(%(file_ids)s) AND this.listing IS NOT NULL
)
SELECT DISTINCT entity_type, entity_id
FROM records
WHERE file_id = ANY(ARRAY(
    SELECT files.id
    FROM deliveries
    JOIN files ON files.listing = deliveries.listing
        AND files.stamp BETWEEN coalesce(deliveries.since, '-infinity') AND deliveries.stamp
));

-- name: list_steps
-- Each entity's records in export order: all of them, those from a given file on, or those from the
-- last that replaces the entity.
WITH from_file AS MATERIALIZED (SELECT stamp, export_order FROM files WHERE id = %(from_file)s),
pruned AS MATERIALIZED (
    SELECT name_stamp AT TIME ZONE stamp_time_zone AS stamp FROM prunes, unit_state
),
replacing AS (
    SELECT CASE delta_mode WHEN 'replace' THEN '' ELSE 'delta' END AS unless_kind FROM unit_state
),
steps AS (
    SELECT wanted.place, step.*, lead(step.export_order) OVER in_order AS next_order,
        lag(step.is_deletion, 1, false) OVER in_order AS follows_deletion,
        -- It lies inside a series of equal snapshot records.
        %(skip_repeats)s AND step.kind = 'snapshot'
            AND step.digest = lag(step.digest) OVER in_order
            AND step.digest = lead(step.digest) OVER in_order
            AND lag(step.kind) OVER in_order = 'snapshot' AS is_repeat,
        CASE WHEN %(skip_repeats)s THEN lag(step.stamp) OVER in_order END AS previous_stamp,
        CASE WHEN %(skip_repeats)s THEN lead(step.stamp) OVER in_order END AS next_stamp,
        row_number() OVER in_order AS step_no
    FROM unnest(%(ids)s::text[]) WITH ORDINALITY AS wanted (id, place)
    CROSS JOIN LATERAL (
        SELECT entity_id, entity_type, stamp, export_order, position, kind, listing, digest, size,
            file_id, line, is_deletion, is_whole
        FROM live_records
        WHERE entity_id = wanted.id
            AND entity_type = %(entity_type)s
            AND export_order >= coalesce((SELECT export_order FROM from_file), '')
            AND stamp >= coalesce((SELECT stamp FROM from_file), (
                SELECT stamp
                FROM live_records
                WHERE entity_id = wanted.id
                    AND entity_type = %(entity_type)s
                    AND kind <> (SELECT unless_kind FROM replacing)
                    AND NOT is_deletion
                    AND NOT %(everything)s
                ORDER BY stamp DESC
                LIMIT 1
            ), '-infinity')
        OFFSET 0  -- keeps this an index lookup for each entity, whatever the statistics say
    ) AS step
    WINDOW in_order AS (PARTITION BY wanted.place ORDER BY step.export_order, step.position)
)
SELECT
    entity_id,
    CASE WHEN listing IS NOT NULL THEN (
        SELECT later.id
        FROM files AS later
        WHERE later.listing = steps.listing
            AND later.stamp >= steps.stamp
            AND later.export_order > steps.export_order
            AND (later.export_order < steps.next_order OR steps.next_order IS NULL)
            AND later.is_complete
            AND NOT later.is_withdrawn
            AND NOT EXISTS (
                SELECT FROM exclusions WHERE file_id = later.id AND entity_id = steps.entity_id
            )
        ORDER BY later.stamp, later.export_order
        LIMIT 1
    ) END AS unlisted_by,
    digest::text, size, file_id, line, is_deletion, is_whole,
    kind <> (SELECT unless_kind FROM replacing) AS replaces,
    entity_type = 'products' AND stamp < coalesce((SELECT max(stamp) FROM pruned), '-infinity')
        AS is_pruned
FROM steps
-- Snapshots repeat deletions for ever. Only the first and the last of a series matter.
WHERE (%(everything)s OR NOT (is_deletion AND follows_deletion AND next_order IS NOT NULL))
    -- The records around a prune show whether it deleted the product.
    AND (is_repeat IS NOT TRUE OR EXISTS (
        SELECT FROM pruned WHERE pruned.stamp BETWEEN previous_stamp AND next_stamp
    ))
ORDER BY place, step_no;

-- name: get_bodies
SELECT digest::text, body FROM record_bodies WHERE digest = ANY(%(digests)s::uuid[]);

-- name: list_sources
SELECT id, key, version, stamp, export_order, kind = 'snapshot' AS is_snapshot
FROM files
WHERE id = ANY(%(ids)s);

-- name: list_pruning_files
-- The last part of each snapshot that was declared complete.
SELECT DISTINCT ON (name_stamp) id
FROM prunes
JOIN files USING (name_stamp)
WHERE kind = 'snapshot'
ORDER BY name_stamp, status = 'loaded' AND NOT is_excluded AND NOT is_withdrawn DESC,
    export_order DESC;
