-- name: get_overview
SELECT
    (SELECT count(*) FROM products WHERE NOT deleted) AS products,
    (SELECT count(*) FROM channel_nodes WHERE NOT deleted) AS categories,
    last.key AS last_file,
    last.loaded_at AS last_file_loaded_at,
    (SELECT count(*) FROM current_files WHERE status = 'failed') AS failed_files,
    (SELECT count(*) FROM current_files WHERE status = 'waiting') AS waiting_files,
    (
        SELECT id FROM runs WHERE published_at IS NOT NULL ORDER BY published_at DESC LIMIT 1
    ) AS published_run
FROM unit_state
LEFT JOIN (
    SELECT key, loaded_at FROM files WHERE status = 'loaded' ORDER BY event_id DESC LIMIT 1
) AS last ON true;

-- name: list_run_entries
SELECT
    id AS run_id,
    started_at,
    status,
    coalesce(published_at = (SELECT max(published_at) FROM runs), false) AS is_current,
    (manifest -> 'items' ->> 'total')::integer AS items,
    (
        SELECT coalesce(jsonb_object_agg(file ->> 'csv_name', file -> 'rows'), '{}')
        FROM jsonb_each(manifest -> 'files') AS files (name, file)
    ) AS rows,
    CASE WHEN NOT is_expired THEN folder END AS folder
FROM runs
ORDER BY started_at DESC
LIMIT %(most)s;

-- name: claim_alert
-- Gives a row unless this problem was announced in the last day.
DELETE FROM alerts WHERE sent_at < now() - interval '24 hours';
INSERT INTO alerts (problem) VALUES (%(problem)s) ON CONFLICT DO NOTHING RETURNING true;
