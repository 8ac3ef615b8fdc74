-- name: list_runs
SELECT
    id, started_at, status, folder, error, manifest, is_expired,
    coalesce(published_at = (SELECT max(published_at) FROM runs), false) AS is_current
FROM runs
ORDER BY started_at DESC
LIMIT %(most)s;

-- name: get_unfinished_publication
SELECT id, started_at, error FROM runs WHERE status = 'publishing';
