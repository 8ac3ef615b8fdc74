-- name: list_known_lines
SELECT place - 1, entity_id, encode(uuid_send(digest), 'hex'), size, is_deletion, is_whole
FROM unnest(%(digests)s::uuid[]) WITH ORDINALITY AS given (line_digest, place)
CROSS JOIN LATERAL (SELECT * FROM known_lines WHERE line_digest = given.line_digest LIMIT 1) AS known;

-- name: copy_known_lines
COPY known_lines (line_digest, entity_id, digest, size, is_deletion, is_whole)
FROM STDIN (FORMAT binary);

-- name: list_stored_bodies
SELECT place - 1
FROM unnest(%(digests)s::uuid[]) WITH ORDINALITY AS given (digest, place)
WHERE (SELECT true FROM record_bodies WHERE record_bodies.digest = given.digest);

-- name: copy_bodies
COPY record_bodies (digest, body) FROM STDIN (FORMAT binary);

-- name: add_item_pairs
INSERT INTO item_products
SELECT pair ->> 0, pair ->> 1 FROM jsonb_array_elements(%(pairs)s) AS pair
ON CONFLICT DO NOTHING;

-- name: commit_without_waiting
SET synchronous_commit = off;

-- name: copy_records
COPY records (
    stamp, file_id, position, line, entity_type, entity_id, digest, size, is_deletion, is_whole
) FROM STDIN (FORMAT binary);

-- name: copy_quarantine
COPY quarantine (file_id, source_file, line, entity_id, reason, raw) FROM STDIN (FORMAT binary);

-- name: get_file_fingerprint
SELECT coalesce(md5(string_agg(concat(entity_type, digest, is_whole), '' ORDER BY position)), '')
FROM records
WHERE file_id = %(file_id)s;

-- name: forget_file
DELETE FROM quarantine WHERE file_id = %(file_id)s;
DELETE FROM records WHERE file_id = %(file_id)s;
