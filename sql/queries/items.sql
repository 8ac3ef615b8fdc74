-- name: all_pairs
SELECT item_id, product_id FROM item_products ORDER BY item_id, product_id;

-- name: list_item_pairs
SELECT item_id, product_id
FROM item_products
WHERE item_id = ANY(%(item_ids)s)
ORDER BY item_id, product_id;

-- name: list_item_owners
WITH moved AS (
    SELECT item_id, array_agg(product_id) AS product_ids
    FROM item_products
    GROUP BY item_id
    HAVING count(*) > 1
),
-- Each product is unpacked once, however many of its items have moved.
holdings AS MATERIALIZED (
    SELECT id AS product_id, named_items(data) AS item_id
    FROM products
    WHERE id = ANY(ARRAY(SELECT unnest(product_ids) FROM moved)) AND NOT deleted
),
-- A product that holds an item has named it since its last snapshot. Nothing older can matter.
held AS (
    SELECT item_id, product_ids, max((
        SELECT stamp
        FROM live_records
        WHERE entity_id = holdings.product_id
            AND entity_type = 'products'
            AND (kind <> 'delta' OR holdings.item_id IN (
                SELECT named_items(body) FROM record_bodies WHERE digest = live_records.digest
            ))
            AND NOT is_deletion
        ORDER BY stamp DESC
        LIMIT 1
    )) AS since
    FROM moved
    JOIN holdings USING (item_id)
    GROUP BY item_id, product_ids
),
-- Snapshots repeat a record daily, and only its last delivery can matter.
recent AS MATERIALIZED (
    SELECT wanted.product_id, record.*
    FROM (
        SELECT unnest(product_ids) AS product_id, min(since) AS since FROM held GROUP BY 1
    ) AS wanted
    CROSS JOIN LATERAL (
        SELECT DISTINCT ON (digest) digest, export_order, position
        FROM live_records
        WHERE entity_id = wanted.product_id AND entity_type = 'products' AND stamp >= wanted.since
        ORDER BY digest, export_order DESC, position DESC
    ) AS record
)
SELECT DISTINCT ON (item_id) item_id, product_id
FROM recent
CROSS JOIN named_items((SELECT body FROM record_bodies WHERE digest = recent.digest)) AS item_id
WHERE item_id IN (SELECT item_id FROM held)
ORDER BY item_id, export_order DESC, position DESC;
