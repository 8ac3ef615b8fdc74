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

-- What each line of a snapshot was read as, so that the next snapshot need not parse it again.
-- This is only a cache. A release that reads a product's line differently must empty it.
CREATE TABLE known_lines (
    line_digest uuid NOT NULL,  -- of the bytes as delivered; a repeat is harmless
    digest uuid NOT NULL,  -- in record_bodies
    size integer NOT NULL,
    is_deletion boolean NOT NULL,
    is_whole boolean NOT NULL,
    entity_id text COLLATE "C" NOT NULL
);
CREATE INDEX ON known_lines (line_digest);
