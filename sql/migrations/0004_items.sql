-- Every product under which a stored record has named an item without deleting it. Rows are only
-- added, so a pair may come from a record that no longer counts. It says whose history to read.
CREATE TABLE item_products (
    item_id text COLLATE "C",
    product_id text COLLATE "C",
    PRIMARY KEY (item_id, product_id)
);

CREATE FUNCTION named_items(record jsonb) RETURNS SETOF text LANGUAGE sql IMMUTABLE AS $$
    SELECT item ->> 'EntityId'
    FROM jsonb_array_elements(record -> 'Items') AS item
    WHERE item -> 'Deleted' IS DISTINCT FROM 'true'
$$;

INSERT INTO item_products
SELECT DISTINCT item_id, body ->> 'EntityId'
FROM record_bodies, named_items(body) AS item_id;
