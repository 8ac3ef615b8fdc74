-- What Python hands to dbt. These tables stay empty until a unit's first warehouse build.

CREATE TABLE warehouse_state (
    is_only_row boolean PRIMARY KEY DEFAULT true CHECK (is_only_row),
    enabled_at timestamptz,  -- null while the unit has no warehouse
    started_at timestamptz,  -- of the latest build
    built_at timestamptz,  -- when a build last succeeded
    error text,  -- of the latest build
    merged_under text,  -- the settings and prunes that Silver was last queued under
    is_everything_queued boolean NOT NULL DEFAULT false,
    rendered_for text,  -- the run that a build last tried to record
    -- The run that Gold holds, and the one that the build under way moves it to.
    run_id text,
    published_at timestamptz,
    next_run_id text,
    next_published_at timestamptz,
    next_recording integer
);
INSERT INTO warehouse_state DEFAULT VALUES;

-- Silver

-- The ledger as the last build saw it. A file that differs from this names what to merge again.
CREATE TABLE warehouse_files (
    id integer PRIMARY KEY,
    location text NOT NULL,
    key text NOT NULL,
    version text NOT NULL,
    entity_type text,
    entity_id text,  -- where the file has just one record
    kind text NOT NULL,
    stamp timestamptz NOT NULL,
    export_order text COLLATE "C" NOT NULL,
    size bigint NOT NULL,
    sha256 text,
    record_count integer NOT NULL,
    rejected_count integer NOT NULL,
    status text NOT NULL,
    error text,
    is_excluded boolean NOT NULL,
    is_withdrawn boolean NOT NULL,
    excluded_entities text[] NOT NULL,
    first_seen_at timestamptz NOT NULL,
    loaded_at timestamptz,
    processed_at timestamptz
);

-- The entities whose rows dbt is to replace. It is emptied when a build succeeds.
CREATE TABLE warehouse_queue (
    kind text,  -- products, items, channel_nodes, resources or attribute_file
    id text COLLATE "C",
    is_changed boolean NOT NULL,  -- false where a full refresh only checks the entity
    PRIMARY KEY (kind, id)
);

-- Every version of each queued product, item and node.
CREATE TABLE warehouse_versions (
    kind text NOT NULL,
    id text COLLATE "C" NOT NULL,
    version integer NOT NULL,
    file_id integer NOT NULL,
    is_deleted boolean NOT NULL,
    product_id text COLLATE "C",
    field_set_id text,
    attributes jsonb NOT NULL,
    resource_ids jsonb NOT NULL,
    links jsonb NOT NULL,
    attribute_values jsonb  -- as the model reads them; only in a live entity's last version
);

-- A resource comes inside the entities that use it. A row is one of them adding, changing or
-- dropping it.
CREATE TABLE warehouse_resource_changes (
    file_id integer NOT NULL,
    line integer NOT NULL,
    users_added smallint NOT NULL,  -- 1, 0 or -1
    kind text NOT NULL,
    id text COLLATE "C" NOT NULL,
    resource_id text COLLATE "C" NOT NULL,
    attributes jsonb  -- null when it is dropped
);
CREATE INDEX ON warehouse_resource_changes (id);
CREATE INDEX ON warehouse_resource_changes (resource_id);

-- The AttributeFile as the model reads it.
CREATE TABLE warehouse_definitions (
    kind text,  -- attribute or field_set
    id text COLLATE "C",
    file_id integer NOT NULL,
    data jsonb NOT NULL,
    PRIMARY KEY (kind, id)
);

-- Gold

-- Each recording stores only how the catalog differed from the recording before it.
CREATE TABLE warehouse_recordings (
    id serial PRIMARY KEY,
    run_id text,  -- null for a build's own, if its files were not the published ones
    run_started_at timestamptz  -- a retry has the same id, but may write other files
);

CREATE TABLE warehouse_recorded_rows (
    id bigserial PRIMARY KEY,
    digest uuid NOT NULL,
    since integer NOT NULL,  -- the first recording that has this row
    until integer,  -- the first that no longer has it
    file_id integer,
    kind text NOT NULL,  -- item, category, attribute or structure
    key text COLLATE "C" NOT NULL,
    product_id text COLLATE "C",
    data jsonb NOT NULL,
    attribute_values jsonb NOT NULL
);
CREATE UNIQUE INDEX ON warehouse_recorded_rows (kind, key) WHERE until IS NULL;
-- Gold's views read `data`, so it is compressed but stays in the row.
ALTER TABLE warehouse_recorded_rows ALTER data SET STORAGE MAIN, SET (toast_tuple_target = 512);

-- What each product's items depended on in the latest recording.
CREATE TABLE warehouse_fingerprints (
    product_id text COLLATE "C" PRIMARY KEY,
    fingerprint text NOT NULL
);

-- The recorded rows that Gold shows. One transaction moves it from one run to the next.
CREATE TABLE warehouse_gold_rows (
    kind text,
    key text COLLATE "C",
    row_id bigint NOT NULL UNIQUE,
    run_id text NOT NULL,
    updated_at timestamptz NOT NULL,
    deleted_at timestamptz,
    PRIMARY KEY (kind, key)
);

-- The run that Gold should hold: the last one published or, until there is one, the newest that
-- was not held.
CREATE VIEW warehouse_wanted_run AS
SELECT
    id AS run_id,
    coalesce(published_at, started_at) AS published_at,
    (
        SELECT max(id) FROM warehouse_recordings
        WHERE run_id = runs.id AND run_started_at = runs.started_at
    ) AS recording
FROM runs
WHERE published_at IS NOT NULL OR status = 'dry_run'
ORDER BY runs.published_at DESC NULLS LAST, started_at DESC
LIMIT 1;

-- Without statistics, a join of two of Gold's views can take minutes. Autovacuum may come too late,
-- and only a table's owner may analyze it.
CREATE FUNCTION analyze_warehouse() RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    ANALYZE warehouse_state, warehouse_files, warehouse_gold_rows, warehouse_definitions (kind, id),
        warehouse_recorded_rows (id, kind, key, since, until, file_id)
$$;
REVOKE ALL ON FUNCTION analyze_warehouse FROM PUBLIC;

DO $$
BEGIN
    ALTER TABLE warehouse_versions
        ALTER attributes SET COMPRESSION lz4, ALTER attribute_values SET COMPRESSION lz4;
    ALTER TABLE warehouse_recorded_rows
        ALTER data SET COMPRESSION lz4, ALTER attribute_values SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
    NULL;  -- this build lacks lz4, and is only slower for it
END $$;
