-- name: list_config_rows
SELECT to_jsonb(stored) FROM {table} AS stored ORDER BY id;

-- name: list_settings
SELECT to_jsonb(settings) FROM settings ORDER BY id;

-- name: list_live
SELECT data FROM {table} WHERE NOT deleted ORDER BY id;

-- name: list_product_versions
-- The time counts too, since a replay can repair the data without any new record.
SELECT id, uuid_hash_extended(merge_digest, timestamp_hash_extended(updated_at::timestamp, 0))
FROM products
WHERE NOT deleted AND (%(only)s::text[] IS NULL OR id = ANY(%(only)s))
ORDER BY id;

-- name: read_products
SELECT (SELECT data::text FROM products WHERE id = wanted) FROM unnest(%(ids)s::text[]) AS wanted;

-- name: read_products_to_outline
-- Each product with no more than its outline needs. An item whose first number field plainly holds
-- a number needs only that. For any other, Python must see the attributes.
-- The JSON is joined as text, which is several times as fast as building it. Each OFFSET 0 keeps
-- PostgreSQL from working a value out again wherever it is used.
SELECT concat(
    '{"Attributes":', coalesce(CASE WHEN NOT items.are_numbered THEN data -> 'Attributes' END, '{}'),
    ',"Items":[', items.list, ']}'
)
FROM (
    -- The empty path unpacks the stored data once, instead of once for each member that is read.
    SELECT (SELECT data #> '{}' FROM products WHERE id = wanted) AS data
    FROM unnest(%(ids)s::text[]) AS wanted
    OFFSET 0
) AS unpacked
CROSS JOIN LATERAL (
    SELECT bool_and(is_numbered) AS are_numbered, string_agg(concat(
        '{"EntityId":', id, ',"Attributes":',
        CASE WHEN is_numbered THEN concat('{', to_json(%(field)s::text), ':', number, '}')
            ELSE coalesce(item -> 'Attributes', '{}')::text END,
        '}'
    ), ',') AS list
    FROM (
        SELECT item, item -> 'EntityId' AS id, number,
            coalesce(number::text ~ '^"?[0-9A-Za-z]' AND number <> 'null', false) AS is_numbered
        FROM (
            SELECT item, item #> ARRAY['Attributes', %(field)s] AS number
            FROM (SELECT jsonb_array_elements(data -> 'Items') AS item) AS each_item
            OFFSET 0
        ) AS with_number
        OFFSET 0
    ) AS checked
) AS items;

-- name: export_snapshot
SELECT pg_export_snapshot();

-- name: import_snapshot
SET TRANSACTION SNAPSHOT %(snapshot)s;

-- name: get_last_event_id
SELECT coalesce(max(id), 0) FROM file_processing_events;

-- name: list_products_with_new_history
-- The products whose time of last change may have moved since an event. A record that repeats the
-- one before it moves nothing, unless a prune came after that.
-- Anything but a file's first load may move all of them.
WITH news AS (
    SELECT events.event_type, files.*
    FROM file_processing_events AS events
    LEFT JOIN files ON files.id = events.file_id
    WHERE events.id > %(after_event)s
        AND event_type NOT IN ('file_start', 'file_error', 'live', 'shadow', 'approve', 'force', 'config_import')
        AND files.listing IS NULL
)
SELECT id FROM products
WHERE EXISTS (SELECT FROM news WHERE event_type <> 'file_complete' OR version_no > 1)
UNION
SELECT entity_id
FROM live_records AS this
WHERE file_id IN (SELECT id FROM news)
    AND entity_type = 'products'
    AND (digest, kind) IS DISTINCT FROM (
        SELECT CASE WHEN NOT EXISTS (
            SELECT FROM prunes, unit_state
            WHERE name_stamp AT TIME ZONE stamp_time_zone > earlier.stamp
        ) THEN (digest, kind) END
        FROM live_records AS earlier
        WHERE earlier.entity_id = this.entity_id
            AND earlier.entity_type = 'products'
            AND earlier.stamp <= this.stamp
            AND (earlier.export_order, earlier.position) < (this.export_order, this.position)
        ORDER BY earlier.stamp DESC, earlier.export_order DESC, earlier.position DESC
        LIMIT 1
    );
