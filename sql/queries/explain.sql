-- name: get_entity
SELECT id, data, deleted, source_file FROM {table} WHERE id = %(id)s;

-- name: find_item_holders
-- The products that ever held an item with this EntityId or Item#. This reads all the history.
SELECT DISTINCT records.entity_id AS product, item ->> 'EntityId' AS item
FROM record_bodies
CROSS JOIN LATERAL jsonb_path_query(body, %(path)s::jsonpath) AS item
JOIN records USING (digest)
WHERE records.entity_type = 'products'
ORDER BY 1, 2;

-- name: find_quarantined_mentions
SELECT source_file AS file, line, reason
FROM open_quarantine
WHERE encode(raw, 'escape') ~ %(pattern)s
ORDER BY file_id DESC, line
LIMIT 5;
