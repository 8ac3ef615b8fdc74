-- name: list_kept_runs
SELECT id, status, folder, published_at
FROM runs
WHERE roster IS NOT NULL
ORDER BY started_at DESC;

-- name: get_kept_roster
SELECT roster FROM runs WHERE id = %(id)s;

-- name: lock_config_tables
-- Runs go on reading. Another import, or an edit in SQL, waits.
LOCK csv_template_config, field_mapping, decorator_data, settings IN EXCLUSIVE MODE;

-- name: shadow_config_table
-- A temporary table hides the unit's own of the same name.
CREATE TEMPORARY TABLE {table} (LIKE {table} INCLUDING DEFAULTS INCLUDING INDEXES);
ALTER TABLE pg_temp.{table} ALTER id DROP DEFAULT, ALTER id ADD GENERATED ALWAYS AS IDENTITY;

-- name: clear_config_table
DELETE FROM {table};

-- name: insert_csv_template_config
INSERT INTO csv_template_config (
    csv_name, position, column_name, source_type, source_value, default_value, transformation,
    required, notes
)
SELECT
    csv_name, position, column_name, source_type, source_value, default_value, transformation,
    required, notes
FROM jsonb_populate_recordset(NULL::csv_template_config, %(rows)s) WITH ORDINALITY
ORDER BY ordinality;

-- name: insert_field_mapping
INSERT INTO field_mapping (
    inriver_entity, inriver_field, heiler_csv, heiler_column, transformation_rule, active, notes
)
SELECT inriver_entity, inriver_field, heiler_csv, heiler_column, transformation_rule, active, notes
FROM jsonb_populate_recordset(NULL::field_mapping, %(rows)s) WITH ORDINALITY
ORDER BY ordinality;

-- name: insert_decorator_data
INSERT INTO decorator_data (
    entity_type, entity_id, decorator_type, decorator_value, source, notes, created_at
)
SELECT
    entity_type, entity_id, decorator_type, decorator_value, source, notes,
    coalesce(created_at, now())
FROM jsonb_populate_recordset(NULL::decorator_data, %(rows)s) WITH ORDINALITY
ORDER BY ordinality;

-- name: insert_settings
INSERT INTO settings (name, value, notes)
SELECT name, value, notes
FROM jsonb_populate_recordset(NULL::settings, %(rows)s) WITH ORDINALITY
ORDER BY ordinality;

-- name: list_used_fields
WITH places (entity, path) AS (
    VALUES
    ('Product', '$.Attributes'::jsonpath),
    ('Item', '$.Items[*].Attributes'),
    ('Resource', '$.Resources[*].Attributes'),
    ('Resource', '$.Items[*].Resources[*].Attributes'),
    ('Link', '$.OutboundLinks[*]'),
    ('Link', '$.Items[*].OutboundLinks[*]')
),

holders AS (
    SELECT entity, jsonb_path_query(data, path) AS fields FROM products, places WHERE NOT deleted
    UNION ALL
    SELECT 'ChannelNode', data -> 'Attributes' FROM channel_nodes WHERE NOT deleted
)

SELECT DISTINCT entity, jsonb_object_keys(fields)
FROM holders
WHERE jsonb_typeof(fields) = 'object';

-- name: list_known_item_ids
SELECT jsonb_path_query(data, '$.Items[*].EntityId') #>> ARRAY[]::text[] FROM products;

-- name: list_known_category_ids
SELECT id FROM channel_nodes;

-- name: list_known_structure_ids
SELECT DISTINCT jsonb_path_query(data, path) #>> ARRAY[]::text[]
FROM products, unnest(ARRAY['$.FieldSetId', '$.Items[*].FieldSetId']::jsonpath[]) AS path;
