-- name: list_kept_runs
SELECT id, status, folder, published_at
FROM runs
WHERE roster IS NOT NULL
ORDER BY started_at DESC;

-- name: get_kept_roster
SELECT roster FROM runs WHERE id = %(id)s;
