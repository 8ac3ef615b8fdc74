-- Who is at work: the person whom a command named for this session, or else the database user.
CREATE FUNCTION current_operator() RETURNS text LANGUAGE sql STABLE
RETURN coalesce(nullif(current_setting('pimbridge.operator', true), ''), session_user);

CREATE TABLE config_changes (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    changed_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    changed_by text NOT NULL DEFAULT current_operator(),
    database_user text NOT NULL DEFAULT session_user,
    table_name text NOT NULL,
    row_id integer NOT NULL,
    old_row jsonb,  -- NULL if the row was added
    new_row jsonb  -- NULL if the row was removed
);
CREATE INDEX ON config_changes (changed_at);

-- This runs once for a statement, since an import can hold a million decorators, and with its
-- owner's rights, so that whoever may edit a table needs no right to write the log.
CREATE FUNCTION log_config_changes() RETURNS trigger LANGUAGE plpgsql
SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    no_rows text := format('(SELECT * FROM %I.%I LIMIT 0)', TG_TABLE_SCHEMA, TG_TABLE_NAME);
BEGIN
    EXECUTE format(
        'INSERT INTO %I.config_changes (table_name, row_id, old_row, new_row)
        SELECT %L, id, to_jsonb(earlier), to_jsonb(later)
        FROM %s AS earlier FULL JOIN %s AS later USING (id)
        WHERE to_jsonb(earlier) IS DISTINCT FROM to_jsonb(later)
        ORDER BY id',
        TG_TABLE_SCHEMA,
        TG_TABLE_NAME,
        CASE TG_OP
            WHEN 'INSERT' THEN no_rows
            WHEN 'TRUNCATE' THEN format('%I.%I', TG_TABLE_SCHEMA, TG_TABLE_NAME)
            ELSE 'old_rows'
        END,
        CASE WHEN TG_OP IN ('INSERT', 'UPDATE') THEN 'new_rows' ELSE no_rows END
    );
    RETURN NULL;
END $$;
REVOKE EXECUTE ON FUNCTION log_config_changes FROM PUBLIC;

DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY '{csv_template_config,field_mapping,decorator_data,settings}'::text[] LOOP
        EXECUTE format(
            'CREATE TRIGGER log_inserts AFTER INSERT ON %1$I REFERENCING NEW TABLE new_rows
                EXECUTE FUNCTION log_config_changes();
            CREATE TRIGGER log_updates AFTER UPDATE ON %1$I
                REFERENCING OLD TABLE old_rows NEW TABLE new_rows
                EXECUTE FUNCTION log_config_changes();
            CREATE TRIGGER log_deletes AFTER DELETE ON %1$I REFERENCING OLD TABLE old_rows
                EXECUTE FUNCTION log_config_changes();
            CREATE TRIGGER log_truncation BEFORE TRUNCATE ON %1$I
                EXECUTE FUNCTION log_config_changes()',
            name
        );
    END LOOP;
END $$;

CREATE FUNCTION refuse_log_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE 'The log of configuration changes is permanent.';
END $$;
CREATE TRIGGER keep_changes BEFORE UPDATE OR DELETE OR TRUNCATE ON config_changes
    EXECUTE FUNCTION refuse_log_change();
