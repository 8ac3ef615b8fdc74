-- name: list_stored
SELECT
    id, replace(merge_digest::text, '-', ''), deleted, source_file_id,
    3 * pg_column_size(data),  -- about its size as text, without unpacking it
    NOT deleted AND (SELECT export_order FROM files WHERE id = source_file_id)
        < (SELECT export_order FROM files WHERE id = %(new_file)s)
FROM {table}
WHERE id = ANY(%(ids)s);

-- name: list_replayed_later
SELECT unnest(ids)
FROM (
    SELECT source_file_id, array_agg(id) AS ids
    FROM {table}
    WHERE id = ANY(%(ids)s) AND source_file_id <> %(file_id)s
    GROUP BY source_file_id
    OFFSET 0  -- so that each file is looked up once
) AS by_file
WHERE (SELECT true FROM marked_files WHERE id = by_file.source_file_id AND status = 'loaded');

-- name: apply_snapshot_records
-- Where a snapshot's record is a product's latest, and needs no merging, the product is that record.
-- This covers the two bulk cases, a new product and an unchanged one, and returns those it covered.
WITH snapshot AS MATERIALIZED (
    SELECT id, key, stamp
    FROM files
    WHERE id = %(file_id)s AND stamp >= coalesce((
        SELECT max(name_stamp AT TIME ZONE stamp_time_zone) FROM prunes, unit_state
    ), '-infinity')
),
latest AS MATERIALIZED (
    SELECT
        wanted.id,
        record.digest::uuid,
        encode(substr(sha256(record.digest::bytea), 1, 16), 'hex')::uuid AS merge_digest,
        stored.merge_digest AS stored_digest,
        stored.deleted
    FROM unnest(%(ids)s::text[]) AS wanted (id)
    CROSS JOIN LATERAL (
        SELECT min(digest::text) AS digest
        FROM live_records
        WHERE entity_id = wanted.id AND entity_type = 'products' AND stamp >= (SELECT stamp FROM snapshot)
        HAVING count(*) = 1 AND bool_and(file_id = %(file_id)s AND is_whole AND NOT is_deletion)
    ) AS record
    LEFT JOIN LATERAL (SELECT * FROM products WHERE id = wanted.id LIMIT 1) AS stored ON true
),
inserted AS (
    INSERT INTO products (id, data, source_file, source_file_id, merge_digest)
    SELECT latest.id, (SELECT body FROM record_bodies WHERE digest = latest.digest),
        snapshot.key, snapshot.id, merge_digest
    FROM latest, snapshot
    WHERE stored_digest IS NULL
    RETURNING id
),
unchanged AS (
    UPDATE products
    SET source_file = (SELECT key FROM snapshot), source_file_id = %(file_id)s
    WHERE id = ANY(ARRAY(SELECT id FROM latest WHERE stored_digest = merge_digest AND NOT deleted))
    RETURNING id
)
SELECT id, true FROM inserted UNION ALL SELECT id, false FROM unchanged;

-- name: get_stored_data
SELECT id, data FROM {table} WHERE id = ANY(%(ids)s);

-- name: list_ids
SELECT id FROM {table};

-- name: write_entities
-- Data that is one record's body is copied from it, still compressed.
INSERT INTO {table} AS stored (id, data, deleted, source_file, source_file_id, merge_digest)
SELECT
    id,
    coalesce(data, (SELECT body FROM record_bodies WHERE digest = body_digest)),
    deleted,
    (SELECT key FROM files WHERE files.id = file_id),
    file_id,
    merge_digest
FROM jsonb_to_recordset(%(entities)s) AS merged (
    id text, data jsonb, body_digest uuid, deleted boolean, file_id integer, merge_digest uuid
)
ON CONFLICT (id) DO UPDATE
SET data = excluded.data,
    deleted = excluded.deleted,
    updated_at = now(),
    source_file = excluded.source_file,
    source_file_id = excluded.source_file_id,
    merge_digest = excluded.merge_digest;

-- name: update_entities_but_data
UPDATE {table} AS stored
SET deleted = merged.deleted,
    updated_at = CASE stored.deleted WHEN merged.deleted THEN updated_at ELSE now() END,
    source_file = (SELECT key FROM files WHERE files.id = file_id),
    source_file_id = file_id,
    merge_digest = merged.merge_digest
FROM jsonb_to_recordset(%(entities)s) AS merged (
    id text, deleted boolean, file_id integer, merge_digest uuid
)
WHERE stored.id = merged.id;

-- name: remove_entities
DELETE FROM {table} WHERE id = ANY(%(ids)s);

-- name: adopt_loading_settings
UPDATE unit_state SET delta_mode = %(delta_mode)s, stamp_time_zone = %(stamp_time_zone)s;
WITH restamped AS (
    UPDATE files
    SET stamp = name_stamp AT TIME ZONE %(stamp_time_zone)s
    WHERE stamp <> name_stamp AT TIME ZONE %(stamp_time_zone)s
    RETURNING id, stamp
)
UPDATE records SET stamp = restamped.stamp FROM restamped WHERE file_id = restamped.id;
