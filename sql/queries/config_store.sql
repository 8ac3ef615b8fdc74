-- name: set_operator
SELECT set_config('pimbridge.operator', %(name)s, %(for_transaction)s);

-- name: current_operator
SELECT current_operator();

-- name: lock_config_tables
-- Runs go on reading. Another import, or an edit in SQL, waits.
LOCK csv_template_config, field_mapping, decorator_data, settings IN EXCLUSIVE MODE;

-- name: get_config_moment
SELECT concat_ws(' ', current_database(), current_schema(), min(applied_at)), clock_timestamp()
FROM schema_migrations;

-- name: shadow_config_table
-- A temporary table hides the unit's own of the same name.
CREATE TEMPORARY TABLE {table} (LIKE {table} INCLUDING DEFAULTS INCLUDING INDEXES);
ALTER TABLE pg_temp.{table} ALTER id DROP DEFAULT, ALTER id ADD GENERATED ALWAYS AS IDENTITY;

-- name: delete_config_rows
DELETE FROM {table} WHERE id = any(%(ids)s::integer[]);

-- name: reserve_config_ids
-- SQL may have inserted a row with an id that the sequence has not reached.
WITH ids AS (SELECT pg_get_serial_sequence(%(table)s, 'id') AS name)
SELECT setval(name, greatest(nextval(name), (SELECT max(id) + 1 FROM {table})) + %(count)s - 1)
    - %(count)s + 1
FROM ids;

-- name: save_csv_template_config
INSERT INTO csv_template_config
SELECT * FROM jsonb_populate_recordset(NULL::csv_template_config, %(rows)s)
ON CONFLICT (id) DO UPDATE SET
    csv_name = excluded.csv_name,
    position = excluded.position,
    column_name = excluded.column_name,
    source_type = excluded.source_type,
    source_value = excluded.source_value,
    default_value = excluded.default_value,
    transformation = excluded.transformation,
    required = excluded.required,
    notes = excluded.notes;

-- name: save_field_mapping
INSERT INTO field_mapping
SELECT * FROM jsonb_populate_recordset(NULL::field_mapping, %(rows)s)
ON CONFLICT (id) DO UPDATE SET
    inriver_entity = excluded.inriver_entity,
    inriver_field = excluded.inriver_field,
    heiler_csv = excluded.heiler_csv,
    heiler_column = excluded.heiler_column,
    transformation_rule = excluded.transformation_rule,
    active = excluded.active,
    notes = excluded.notes;

-- name: save_decorator_data
INSERT INTO decorator_data
SELECT
    id, entity_type, entity_id, decorator_type, decorator_value, source,
    coalesce(created_at, now()), notes
FROM jsonb_populate_recordset(NULL::decorator_data, %(rows)s)
ON CONFLICT (id) DO UPDATE SET
    entity_type = excluded.entity_type,
    entity_id = excluded.entity_id,
    decorator_type = excluded.decorator_type,
    decorator_value = excluded.decorator_value,
    source = excluded.source,
    notes = excluded.notes;

-- name: save_settings
INSERT INTO settings
SELECT * FROM jsonb_populate_recordset(NULL::settings, %(rows)s)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, value = excluded.value, notes = excluded.notes;

-- name: list_config_changes
SELECT id, changed_at, changed_by, database_user, table_name, row_id, old_row, new_row
FROM config_changes
WHERE changed_at > coalesce(%(since)s::timestamptz, '-infinity') AND changed_by <> %(but_by)s
ORDER BY id DESC
LIMIT %(limit)s;

-- name: count_config_changes
SELECT table_name, count(*)
FROM config_changes
WHERE changed_at > coalesce(%(since)s::timestamptz, '-infinity') AND changed_by <> %(but_by)s
GROUP BY table_name
ORDER BY table_name;
