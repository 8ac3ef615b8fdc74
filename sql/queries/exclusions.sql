-- name: set_files_excluded
-- Taking back a file's exclusion also takes back those of its entities.
UPDATE files SET is_excluded = %(is_excluded)s WHERE id = ANY(%(ids)s);
DELETE FROM exclusions WHERE file_id = ANY(%(ids)s) AND NOT %(is_excluded)s;

-- name: exclude_entities
INSERT INTO exclusions
SELECT file_id, entity_id FROM unnest(%(ids)s) AS file_id, unnest(%(entity_ids)s) AS entity_id
ON CONFLICT DO NOTHING;

-- name: include_entities
DELETE FROM exclusions WHERE file_id = ANY(%(ids)s) AND entity_id = ANY(%(entity_ids)s);

-- name: list_unrelated_entities
-- A listing also acts on the entities that it lacks, if another of its deliveries has them.
SELECT given.id
FROM unnest(%(entity_ids)s) AS given (id)
WHERE NOT EXISTS (SELECT FROM quarantine WHERE file_id = ANY(%(ids)s) AND entity_id = given.id)
    AND NOT EXISTS (
        SELECT FROM records
        JOIN files ON files.id = records.file_id
        WHERE records.entity_id = given.id AND (
            files.id = ANY(%(ids)s)
            OR files.listing IN (SELECT listing FROM files WHERE id = ANY(%(ids)s))
        )
    );

-- name: list_deliveries
SELECT other.id
FROM files AS this
JOIN files AS other ON other.key = this.key OR other.listing = this.listing
WHERE this.id = %(id)s;

-- name: is_pruned
SELECT true FROM prunes WHERE name_stamp = %(stamp)s;

-- name: add_prune
INSERT INTO prunes VALUES (%(stamp)s) ON CONFLICT DO NOTHING;

-- name: remove_prune
DELETE FROM prunes
WHERE name_stamp = coalesce(%(stamp)s::timestamp, (SELECT max(name_stamp) FROM prunes))
RETURNING name_stamp;

-- name: list_products_before
SELECT products.id
FROM products
JOIN files ON files.id = products.source_file_id
WHERE files.stamp < %(stamp)s::timestamp AT TIME ZONE (SELECT stamp_time_zone FROM unit_state);

-- name: list_copies
SELECT DISTINCT copy_id FROM file_copies WHERE id = ANY(%(ids)s);

-- name: list_unhashed_lookalikes
SELECT id
FROM files
WHERE sha256 IS NULL AND (name, size) IN (SELECT name, size FROM files WHERE id = ANY(%(ids)s));

-- name: list_excluded_lookalikes
SELECT other.id
FROM files AS this
JOIN files AS other USING (name, size, is_shared)
WHERE this.id = %(id)s
    AND other.id <> this.id
    AND (other.is_excluded OR EXISTS (SELECT FROM exclusions WHERE file_id = other.id));

-- name: copy_exclusions
WITH whole AS (
    UPDATE files
    SET is_excluded = true
    WHERE id = ANY(%(ids)s) AND NOT is_excluded AND EXISTS (
        SELECT FROM file_copies
        JOIN files AS copy ON copy.id = copy_id
        WHERE file_copies.id = files.id AND copy.is_excluded
    )
    RETURNING id
),
in_part AS (
    INSERT INTO exclusions
    SELECT file_copies.id, entity_id
    FROM file_copies
    JOIN exclusions ON file_id = copy_id
    WHERE file_copies.id = ANY(%(ids)s)
    ON CONFLICT DO NOTHING
    RETURNING file_id
)
SELECT id FROM whole UNION SELECT file_id FROM in_part;
