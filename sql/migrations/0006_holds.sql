ALTER TABLE runs
    ADD review jsonb,  -- its holds with their causes, and its changes by field
    ADD net_change jsonb,  -- for each field, how many more items have it than in the baseline
    -- What Blower's folder looked like when the run was checked, and once it was published.
    ADD checked_state text,
    ADD published_state text,
    ADD accepted_at timestamptz,  -- when it passed, or was approved: it can now be a baseline
    -- A person chose it, so better runs before it are forgotten.
    ADD starts_afresh boolean NOT NULL DEFAULT false,
    -- Blower is told of it although the unit is in shadow, whoever finishes the publication.
    ADD is_republishing boolean NOT NULL DEFAULT false;

UPDATE runs
SET accepted_at = coalesce(published_at, started_at),
    starts_afresh = manifest -> 'holds' <> '[]',
    is_republishing = status = 'publishing' AND published_at IS NOT NULL
WHERE status IN ('publishing', 'published') OR (status = 'dry_run' AND manifest -> 'holds' = '[]');

-- A run without its large columns.
CREATE VIEW run_records AS
SELECT
    id, started_at, status, folder, error, manifest, blower_folder, checked_state, published_state,
    accepted_at, starts_afresh, is_republishing, published_at, triggered_at, is_expired
FROM runs;
