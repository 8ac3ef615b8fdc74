-- name: compare_files
CREATE TEMPORARY TABLE changed_files ON COMMIT DROP AS
SELECT
    files.id,
    location,
    key,
    version,
    files.entity_type,
    CASE WHEN record_count = 1 THEN (
        SELECT min(entity_id) FROM records WHERE file_id = files.id
    ) END AS entity_id,
    kind,
    stamp,
    export_order,
    size,
    sha256,
    record_count,
    rejected_count,
    CASE
        WHEN status = 'loaded' THEN 'completed'
        WHEN status = 'failed' THEN 'failed'
        WHEN open_attempts > 0 THEN 'processing'
        ELSE 'pending'
    END AS status,
    error,
    is_excluded,
    is_withdrawn,
    ARRAY(
        SELECT entity_id FROM exclusions WHERE file_id = files.id ORDER BY 1
    ) AS excluded_entities,
    first_seen_at,
    loaded_at,
    events.event_time AS processed_at
FROM files
LEFT JOIN file_processing_events AS events ON events.id = files.event_id
EXCEPT
SELECT * FROM warehouse_files;
ANALYZE changed_files;

-- name: remember_files
-- The versions that a failed build left are made again, since their entities are still queued.
TRUNCATE warehouse_versions;
DELETE FROM warehouse_files WHERE id IN (SELECT id FROM changed_files);
INSERT INTO warehouse_files SELECT * FROM changed_files;

-- name: needs_everything
WITH settings AS (
    SELECT concat_ws(
        ' ', delta_mode, stamp_time_zone, ARRAY(SELECT name_stamp FROM prunes ORDER BY 1),
        (SELECT max(name) FROM schema_migrations)
    ) AS merged_under
    FROM unit_state
),
remembered AS (
    UPDATE warehouse_state SET merged_under = (TABLE settings)
)
SELECT
    merged_under IS DISTINCT FROM (TABLE settings)
    -- A file that is read again may lose records, and nothing then says whose they were.
    OR EXISTS (
        SELECT FROM changed_files
        JOIN warehouse_files AS seen USING (id)
        WHERE seen.record_count > 0 AND seen.processed_at <> changed_files.processed_at
    )
    -- A prune deletes in the name of one of its snapshot's parts.
    OR EXISTS (
        SELECT FROM changed_files JOIN files USING (id) JOIN prunes USING (name_stamp)
    )
    OR EXISTS (
        SELECT FROM unnest(ARRAY[
            'silver_*.products_history', 'silver_*.items_history', 'silver_*.channel_nodes_history',
            'warehouse_*.int_resource_versions', 'warehouse_*.int_product_values',
            'warehouse_*.int_item_values', 'warehouse_*.int_gold_item_values',
            'warehouse_*.int_attribute_keys'
        ]) AS incremental_model
        WHERE to_regclass(replace(incremental_model, '*', %(unit)s)) IS NULL
    )
FROM warehouse_state;

-- name: list_files_to_queue_whole
-- A listing may delete what it leaves out, and a file that we have seen may have been excluded.
SELECT changed.id
FROM changed_files AS changed
LEFT JOIN warehouse_files AS seen USING (id)
WHERE changed.kind = 'listing' OR seen.record_count > 0;

-- name: queue_new_records
-- A daily snapshot repeats nearly every product. A record that is the same as the one before it
-- changes nothing, unless it replaces where that one patched, or ends a prune.
WITH new_records AS MATERIALIZED (
    SELECT records.*, changed.kind, changed.export_order
    FROM changed_files AS changed
    JOIN records ON records.file_id = changed.id
),
changed AS (
    SELECT entity_type AS kind, entity_id AS id
    FROM new_records AS this
    LEFT JOIN LATERAL (
        SELECT digest, kind, stamp
        FROM live_records
        WHERE entity_id = this.entity_id
            AND entity_type = this.entity_type
            AND stamp <= this.stamp
            AND (export_order, position) < (this.export_order, this.position)
        ORDER BY stamp DESC, export_order DESC, position DESC
        LIMIT 1
    ) AS before ON true
    WHERE before.digest IS DISTINCT FROM this.digest
        OR (this.kind <> 'delta' AND before.kind <> this.kind)
        OR before.kind = 'listing'
        OR EXISTS (
            SELECT FROM prunes, unit_state
            WHERE name_stamp AT TIME ZONE stamp_time_zone > before.stamp
                AND name_stamp AT TIME ZONE stamp_time_zone <= this.stamp
        )
    UNION
    -- Even a repeat takes an item back from another product.
    SELECT 'items', item_id
    FROM item_products
    GROUP BY item_id
    HAVING count(*) > 1 AND bool_or(product_id IN (SELECT entity_id FROM new_records))
)
INSERT INTO warehouse_queue
SELECT kind, id, true FROM changed
ON CONFLICT (kind, id) DO UPDATE SET is_changed = true;

-- name: queue_entities
INSERT INTO warehouse_queue
SELECT %(kind)s, unnest(%(ids)s::text[]), true
ON CONFLICT (kind, id) DO UPDATE SET is_changed = true;

-- name: queue_everything
-- The records also name the entities that an exclusion has taken out of the catalog.
INSERT INTO warehouse_queue AS queued
SELECT entity_type, entity_id, %(is_changed)s
FROM (
    SELECT entity_type, entity_id FROM records UNION SELECT kind, id FROM warehouse_resource_changes
) AS known
ON CONFLICT (kind, id) DO UPDATE SET is_changed = queued.is_changed OR excluded.is_changed;
UPDATE warehouse_state SET is_everything_queued = true;

-- name: queue_users_of
INSERT INTO warehouse_queue
SELECT 'products', id, true
FROM products
WHERE NOT deleted
    AND NOT EXISTS (
        SELECT FROM warehouse_queue WHERE kind = 'products' AND id = products.id AND is_changed
    )
    AND (
        data -> 'Attributes' ?| %(attribute_ids)s
        OR EXISTS (
            SELECT FROM jsonb_array_elements(data -> 'Items') AS item
            WHERE item -> 'Attributes' ?| %(attribute_ids)s
        )
    )
ON CONFLICT (kind, id) DO UPDATE SET is_changed = true;

-- name: queue_items_of_queued_products
INSERT INTO warehouse_queue AS queued
SELECT 'items', item_id, bool_or(is_changed)
FROM item_products
JOIN warehouse_queue ON kind = 'products' AND id = product_id
GROUP BY item_id
ON CONFLICT (kind, id) DO UPDATE SET is_changed = queued.is_changed OR excluded.is_changed;

-- name: list_queued
-- Siblings stay together, so that their product's history is read once.
SELECT id
FROM warehouse_queue
WHERE kind = %(kind)s
ORDER BY CASE WHEN kind = 'items' THEN (
    SELECT min(product_id) FROM item_products WHERE item_id = id
) END, id;

-- name: replace_versions
INSERT INTO warehouse_versions
SELECT %(kind)s, *
FROM jsonb_to_recordset(%(versions)s) AS given (
    id text, version integer, file_id integer, is_deleted boolean, product_id text,
    field_set_id text, attributes jsonb, resource_ids jsonb, links jsonb, attribute_values jsonb
);

WITH given AS (
    SELECT file_id, line, users_added, %(kind)s AS kind, id, resource_id, attributes
    FROM jsonb_to_recordset(%(resource_changes)s) AS given (
        file_id integer, line integer, users_added smallint, id text COLLATE "C",
        resource_id text COLLATE "C", attributes jsonb
    )
),
stored AS (
    SELECT * FROM warehouse_resource_changes WHERE id = ANY(%(ids)s) AND kind = %(kind)s
),
differing AS (
    SELECT id
    FROM ((TABLE given EXCEPT ALL TABLE stored) UNION ALL (TABLE stored EXCEPT ALL TABLE given)) AS _
),
removed AS (
    DELETE FROM warehouse_resource_changes WHERE id = ANY(ARRAY(TABLE differing)) AND kind = %(kind)s
),
added AS (
    INSERT INTO warehouse_resource_changes SELECT * FROM given WHERE id IN (TABLE differing)
)
INSERT INTO warehouse_queue AS queued
SELECT 'resources', resource_id, bool_or((
    SELECT is_changed FROM warehouse_queue WHERE kind = %(kind)s AND id = used.id
))
FROM (SELECT id, resource_id FROM stored UNION SELECT id, resource_id FROM given) AS used
GROUP BY resource_id
ON CONFLICT (kind, id) DO UPDATE SET is_changed = queued.is_changed OR excluded.is_changed;

-- name: list_live_definition_ids
SELECT id FROM attribute_file WHERE NOT deleted ORDER BY id;

-- name: replace_definitions
WITH given AS (
    SELECT * FROM jsonb_to_recordset(%(rows)s) AS given (
        kind text, id text COLLATE "C", file_id integer, data jsonb
    )
),
removed AS (
    DELETE FROM warehouse_definitions WHERE (kind, id) NOT IN (SELECT kind, id FROM given)
),
written AS (
    INSERT INTO warehouse_definitions AS stored
    SELECT * FROM given
    ON CONFLICT (kind, id) DO UPDATE SET file_id = excluded.file_id, data = excluded.data
    WHERE (stored.file_id, stored.data) <> (excluded.file_id, excluded.data)
)
SELECT id
FROM given
FULL JOIN warehouse_definitions AS stored USING (kind, id)
WHERE kind = 'attribute'
    AND given.data - '{name, field_set_ids, definition}'::text[]
        IS DISTINCT FROM stored.data - '{name, field_set_ids, definition}'::text[];
