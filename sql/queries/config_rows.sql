-- name: get_config_row
SELECT to_jsonb(stored) FROM {table} AS stored WHERE id = %(id)s;

-- name: find_decorators
WITH found AS (
    SELECT id, entity_type COLLATE "C", entity_id COLLATE "C"
    FROM decorator_data
    WHERE (%(entity_type)s::text IS NULL OR lower(btrim(entity_type)) = %(entity_type)s)
        AND (%(decorator_type)s::text IS NULL OR lower(btrim(decorator_type)) = %(decorator_type)s)
        AND (
            %(patterns)s::text[] = '{}'
            OR entity_type || ' ' || entity_id = ANY(%(named)s::text[])
            OR lower(concat_ws(' ', entity_id, decorator_type, decorator_value, source, notes))
                LIKE ALL(%(patterns)s::text[])
        )
),

page AS (SELECT id FROM found ORDER BY entity_type, entity_id, id OFFSET %(skipped)s LIMIT %(most)s)

SELECT
    (SELECT count(*) FROM found),
    coalesce(jsonb_agg(stored ORDER BY entity_type COLLATE "C", entity_id COLLATE "C", id), '[]')
FROM page
JOIN decorator_data AS stored USING (id);

-- name: list_nearby_decorators
SELECT to_jsonb(stored)
FROM decorator_data AS stored
WHERE btrim(entity_id) = ANY(%(ids)s::text[])
    OR (btrim(decorator_value) = %(legacy_id)s AND lower(btrim(decorator_type)) = 'legacy_id')
    OR CASE
        WHEN entity_type IN ('item', 'item_number') THEN false  -- most rows, and quick to tell
        ELSE lower(btrim(coalesce(entity_type, ''))) NOT IN ('item', 'item_number')
    END
ORDER BY id;

-- name: has_item_number_decorators
SELECT true FROM decorator_data WHERE entity_type <> 'item' AND entity_type ILIKE '%%item_number%%' LIMIT 1;

-- name: list_decorator_types
SELECT DISTINCT decorator_type FROM decorator_data WHERE decorator_type <> '' LIMIT 1000;

-- name: list_decorator_values
-- The most used first.
SELECT decorator_value
FROM decorator_data
WHERE decorator_type = %(decorator_type)s AND strpos(lower(decorator_value), lower(%(text)s)) > 0
GROUP BY 1
ORDER BY count(*) DESC, 1
LIMIT %(most)s;

-- name: list_sample_products
-- The first products, the first that hold each word, and those that any of them links to. The
-- search for a word ends early, so that a word which no product holds costs little.
WITH searched AS MATERIALIZED (
    SELECT id, data::text AS text FROM products WHERE NOT deleted ORDER BY id LIMIT 2000
),

chosen AS (
    (SELECT id FROM searched LIMIT 10)
    UNION
    SELECT holder.id
    FROM unnest(%(words)s::text[]) AS word,
        LATERAL (SELECT id FROM searched WHERE strpos(text, word) > 0 LIMIT 4) AS holder
    UNION
    SELECT product_id FROM item_products WHERE item_id = ANY(%(item_ids)s::text[])
),

targets AS (
    SELECT jsonb_path_query(data, 'strict $.**.TargetEntityId', silent => true) #>> '{}' AS id
    FROM products
    WHERE id IN (SELECT id FROM chosen)
    LIMIT 100
)

SELECT id FROM products
WHERE NOT deleted AND id = ANY(ARRAY(
    SELECT id FROM chosen
    UNION
    SELECT id FROM targets
    UNION
    SELECT product_id FROM item_products WHERE item_id = ANY(ARRAY(SELECT id FROM targets))
));
