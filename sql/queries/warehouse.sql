-- name: get_warehouse_state
SELECT enabled_at, started_at, built_at, error FROM warehouse_state WHERE enabled_at IS NOT NULL;

-- name: enable_warehouse
UPDATE warehouse_state SET enabled_at = CASE WHEN %(is_enabled)s THEN coalesce(enabled_at, now()) END;

-- name: start_build
-- This session holds the build's lock, and is idle while dbt works.
SET idle_session_timeout = 0;
UPDATE warehouse_state
SET enabled_at = coalesce(enabled_at, now()),
    started_at = now(),
    error = CASE
        WHEN error IS NULL AND started_at > coalesce(built_at, '-infinity')
            THEN 'It was stopped before it finished, perhaps by the function''s time limit.'
        ELSE error
    END;

-- name: empty_queue
TRUNCATE warehouse_queue, warehouse_versions;
UPDATE warehouse_state SET is_everything_queued = false;

-- name: finish_build
UPDATE warehouse_state SET built_at = now(), error = NULL
RETURNING
    run_id,
    NOT EXISTS (
        SELECT FROM warehouse_wanted_run AS wanted
        WHERE recording IS NOT NULL OR wanted.run_id IS DISTINCT FROM rendered_for
    );

-- name: fail_build
UPDATE warehouse_state SET error = %(error)s;

-- name: take_differences
WITH taken AS (DELETE FROM {table}.differences RETURNING relation, id)
SELECT relation, count(DISTINCT id), (array_agg(DISTINCT id ORDER BY id))[:10] AS examples
FROM taken
GROUP BY relation
ORDER BY relation;

-- name: get_run_to_record
-- The run that Gold should hold, if it recorded nothing and no build has tried in its place.
SELECT runs.id, manifest
FROM warehouse_wanted_run AS wanted
JOIN runs ON runs.id = wanted.run_id
CROSS JOIN warehouse_state
WHERE recording IS NULL AND (%(again)s OR wanted.run_id IS DISTINCT FROM rendered_for);

-- name: note_rendering
UPDATE warehouse_state SET rendered_for = %(run_id)s;
UPDATE warehouse_recordings
SET run_id = runs.id, run_started_at = runs.started_at
FROM runs
WHERE runs.id = %(run_id)s AND warehouse_recordings.id = %(recording)s;

-- name: set_next_run
UPDATE warehouse_state
SET next_run_id = wanted.run_id,
    next_published_at = wanted.published_at,
    next_recording = wanted.recording
FROM warehouse_wanted_run AS wanted
WHERE wanted.recording IS NOT NULL;

-- name: try_to_start_recording
-- Gives no row while another recording is under way. A feed must not wait for a stuck statement.
SELECT set_config('statement_timeout', '1min', true) WHERE %(is_for_a_run)s;
INSERT INTO warehouse_recordings (run_id, run_started_at)
SELECT run.id, run.started_at
FROM warehouse_state
-- A unit's runs take turns, so the one that is being written is the last to have started.
LEFT JOIN (
    SELECT id, started_at FROM runs WHERE status = 'writing' ORDER BY started_at DESC LIMIT 1
) AS run ON %(is_for_a_run)s
WHERE pg_try_advisory_xact_lock(hashtextextended('pimbridge ' || current_schema || ' record', 0))
RETURNING id;

-- name: list_recorded_fingerprints
SELECT product_id, fingerprint FROM warehouse_fingerprints;

-- name: replace_fingerprints
DELETE FROM warehouse_fingerprints WHERE product_id = ANY(%(product_ids)s);
INSERT INTO warehouse_fingerprints SELECT * FROM jsonb_each_text(%(fingerprints)s);

-- name: list_recorded_digests
SELECT kind, key, replace(digest::text, '-', '')
FROM warehouse_recorded_rows
WHERE until IS NULL AND (product_id IS NULL OR product_id = ANY(%(product_ids)s));

-- name: end_recorded_rows
UPDATE warehouse_recorded_rows AS recorded
SET until = %(recording)s
FROM unnest(%(kinds)s::text[], %(keys)s::text[]) AS ended (kind, key)
WHERE (recorded.kind, recorded.key) = (ended.kind, ended.key) AND until IS NULL;

-- name: add_recorded_rows
INSERT INTO warehouse_recorded_rows
    (since, digest, file_id, kind, key, product_id, data, attribute_values)
SELECT %(recording)s, *
FROM jsonb_to_recordset(%(rows)s) AS given (
    digest uuid, file_id integer, kind text, key text, product_id text, data jsonb,
    attribute_values jsonb
);

-- name: forget_expired_recordings
-- Any run that is kept can be published, and Gold keeps the rows of items that have gone.
DELETE FROM warehouse_recordings
WHERE id < (
    SELECT least(min(recordings.id), (SELECT next_recording FROM warehouse_state))
    FROM warehouse_recordings AS recordings
    JOIN runs ON runs.id = run_id AND NOT is_expired
);
DELETE FROM warehouse_recorded_rows AS recorded
WHERE until <= (SELECT min(id) FROM warehouse_recordings)
    AND NOT EXISTS (SELECT FROM warehouse_gold_rows WHERE row_id = recorded.id);
