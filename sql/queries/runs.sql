-- name: start_run
-- Gives no row if the run has already been written.
INSERT INTO runs (id, folder, blower_folder) VALUES (%(id)s, %(folder)s, %(blower_folder)s)
ON CONFLICT (id) DO UPDATE
SET status = 'writing',
    error = NULL,
    started_at = excluded.started_at,
    folder = excluded.folder,
    blower_folder = excluded.blower_folder
WHERE runs.status IN ('writing', 'failed')
RETURNING true;

-- name: finish_run
UPDATE runs
SET status = %(status)s,
    manifest = %(manifest)s,
    review = %(review)s,
    net_change = %(net_change)s,
    roster = %(items)s,
    checked_state = %(checked_state)s,
    accepted_at = CASE WHEN %(is_accepted)s THEN clock_timestamp() END,
    starts_afresh = %(starts_afresh)s
WHERE id = %(id)s;

-- name: approve_run
UPDATE runs
SET status = %(status)s, manifest = %(manifest)s, accepted_at = clock_timestamp(), starts_afresh = true
WHERE id = %(id)s;

-- name: fail_run
-- A publication stays under way, for the next run to finish.
UPDATE runs
SET status = CASE status WHEN 'writing' THEN 'failed' ELSE status END, error = %(error)s
WHERE id = %(id)s;

-- name: abandon_publication
UPDATE runs
SET status = 'failed',
    error = 'its files were deleted before it was fully published',
    accepted_at = NULL
WHERE id = %(id)s;

-- name: get_run
SELECT * FROM run_records WHERE id = %(id)s;

-- name: get_newest_run
SELECT * FROM run_records ORDER BY started_at DESC LIMIT 1;

-- name: get_publishing_run
SELECT * FROM run_records WHERE status = 'publishing';

-- name: get_published_run
SELECT *
FROM run_records
WHERE published_at IS NOT NULL AND blower_folder = coalesce(%(blower_folder)s, blower_folder)
ORDER BY published_at DESC
LIMIT 1;

-- name: get_accepted_run
-- Another folder's run counts only until this folder has had a run of its own, so that nothing
-- done elsewhere moves its baseline afterwards. A run that was forced elsewhere never counts.
SELECT *
FROM run_records
WHERE accepted_at IS NOT NULL AND NOT is_expired AND (
    blower_folder = %(blower_folder)s
    OR (
        accepted_at < (SELECT min(started_at) FROM runs WHERE blower_folder = %(blower_folder)s)
        AND (manifest -> 'holds' = '[]' OR manifest #> '{approval,is_forced}' = 'false')
    )
)
ORDER BY accepted_at DESC
LIMIT 1;

-- name: get_run_approved_in_shadow
SELECT *
FROM run_records
WHERE status = 'dry_run'
    AND starts_afresh
    AND NOT is_expired
    AND blower_folder = %(blower_folder)s
    AND accepted_at > ALL (
        SELECT published_at FROM runs WHERE blower_folder = %(blower_folder)s AND published_at IS NOT NULL
    )
ORDER BY accepted_at DESC
LIMIT 1;

-- name: get_renumbering_run
-- The newest run that changes Item#s, from the last publication on.
SELECT *
FROM run_records
WHERE (manifest -> 'item_numbers_changed')::integer > 0
    AND coalesce(published_at, started_at) >= (SELECT max(published_at) FROM runs)
ORDER BY started_at DESC
LIMIT 1;

-- name: list_kept_runs
SELECT id, status, started_at, published_at
FROM runs
WHERE roster IS NOT NULL
ORDER BY started_at DESC;

-- name: get_review
SELECT review FROM runs WHERE id = %(id)s AND review IS NOT NULL;

-- name: get_packed_items
SELECT roster FROM runs WHERE id = %(id)s AND roster IS NOT NULL;

-- name: list_earlier_runs
SELECT *
FROM run_records
WHERE manifest IS NOT NULL AND started_at < (SELECT started_at FROM runs WHERE id = %(id)s)
ORDER BY started_at DESC
LIMIT %(most)s;

-- name: list_recent_publications
SELECT
    id,
    published_at,
    manifest ->> 'compared_with' AS compared_with,
    (manifest #> '{items,total}')::integer AS items,
    coalesce(net_change, '{}') AS net_change,
    starts_afresh
FROM runs
WHERE blower_folder = %(blower_folder)s AND published_at > now() - make_interval(days => %(days)s)
ORDER BY published_at DESC;

-- name: get_last_written_run
SELECT *
FROM run_records
WHERE manifest IS NOT NULL AND NOT is_expired
ORDER BY started_at DESC
LIMIT 1;

-- name: check_connection
SELECT 1;

-- name: get_just_triggered_run
SELECT *
FROM run_records
WHERE triggered_at > now() - interval '20 minutes'
ORDER BY triggered_at DESC
LIMIT 1;

-- name: mark_published
UPDATE runs
SET status = 'published',
    error = NULL,
    is_republishing = false,
    blower_folder = %(blower_folder)s,
    published_state = %(state)s,
    published_at = clock_timestamp(),
    triggered_at = CASE WHEN %(is_triggered)s THEN clock_timestamp() ELSE triggered_at END
WHERE id = %(id)s;

-- name: publish_again
UPDATE runs
SET status = 'publishing',
    blower_folder = %(blower_folder)s,
    is_republishing = true,
    starts_afresh = true,
    accepted_at = clock_timestamp()
WHERE id = %(id)s;

-- name: list_republishable_runs
SELECT id FROM runs WHERE status = 'published' AND NOT is_expired ORDER BY started_at DESC LIMIT 5;

-- name: set_live
UPDATE unit_state SET is_live = %(is_live)s;

-- name: list_runs_to_expire
-- The run that the shops show is kept, however old, and so is the last that can be a baseline.
SELECT id, folder
FROM runs
WHERE started_at < now() - interval '35 days'
    AND NOT is_expired
    AND status <> 'publishing'
    AND (published_at IS NULL OR published_at < (SELECT max(published_at) FROM runs))
    AND (accepted_at IS NULL OR accepted_at < (SELECT max(accepted_at) FROM runs));

-- name: expire_run
UPDATE runs SET is_expired = true, roster = NULL, review = NULL, net_change = NULL WHERE id = %(id)s;
