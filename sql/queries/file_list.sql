-- name: find_file_entries
WITH entries AS (
    SELECT
        id, key, version, kind, stamp, first_seen_at, error, record_count, rejected_count,
        CASE
            WHEN is_excluded THEN 'excluded'
            WHEN is_withdrawn THEN 'withdrawn'
            WHEN status = 'loaded' AND rejected_count > 0 THEN 'quarantined'
            ELSE status
        END AS outcome
    FROM files
    WHERE (%(key)s::text IS NULL OR key = %(key)s)
        AND (%(text)s = '' OR strpos(lower(key COLLATE "default"), lower(%(text)s)) > 0)
),

found AS (SELECT * FROM entries WHERE %(outcome)s::text IS NULL OR outcome = %(outcome)s),

page AS (SELECT * FROM found ORDER BY stamp DESC, id DESC OFFSET %(skipped)s LIMIT %(most)s)

SELECT
    (SELECT count(*) FROM found) AS total,
    coalesce(jsonb_agg(page ORDER BY stamp DESC, id DESC), '[]') AS files
FROM page;
