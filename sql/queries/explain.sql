-- name: is_product
SELECT true FROM products WHERE id = %(id)s;

-- name: find_items_in_history
SELECT DISTINCT item ->> 'EntityId'
FROM record_bodies
CROSS JOIN LATERAL jsonb_path_query(body, %(path)s::jsonpath) AS item
WHERE digest IN (
    SELECT digest FROM records WHERE entity_type = 'products' AND entity_id = ANY(%(product_ids)s)
)
ORDER BY 1;

-- name: find_renumbered_items
SELECT DISTINCT change ->> 'item_entity_id'
FROM runs, jsonb_array_elements(manifest -> 'item_number_changes') AS change
WHERE change ->> 'item_number' = %(number)s;

-- name: find_quarantined_mentions
SELECT source_file, line, reason
FROM quarantine
WHERE entity_id = ANY(%(product_ids)s) OR encode(raw, 'escape') ~ %(pattern)s
ORDER BY file_id DESC, line
LIMIT 5;

-- name: list_uncounted_files
SELECT files.key, CASE WHEN files.is_withdrawn THEN 'withdrawn by a later version' ELSE 'excluded' END
FROM records
JOIN files ON files.id = records.file_id
WHERE records.entity_id = %(product_id)s
    AND records.entity_type = 'products'
    AND NOT EXISTS (
        SELECT FROM live_records WHERE file_id = files.id AND entity_id = records.entity_id
    )
ORDER BY files.export_order;
