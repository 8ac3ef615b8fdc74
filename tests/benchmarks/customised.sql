-- A heavily customised unit: 40 flex columns, legacy ids, a transformed value, required columns
-- and another dialect.
INSERT INTO field_mapping (inriver_field, heiler_csv, heiler_column, transformation_rule)
SELECT id, 'itemdataflex.csv', id, 'trim | upper | truncate(30)'
FROM attribute_file
WHERE (data -> 'SortOrder')::integer < 40
ORDER BY id;

INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value)
SELECT 'attribute', id, kind, 5000 + row_number() OVER (ORDER BY id, kind)
FROM attribute_file, unnest(ARRAY['legacy_id', 'purpose']) AS kind;

INSERT INTO csv_template_config (csv_name, column_name, source_type, source_value)
SELECT csv_name, added.*
FROM unnest(ARRAY['Item_free_attributes.csv', 'item_structure_features.csv']) AS csv_name,
    (VALUES ('Purpose', 'decorator', 'purpose'), ('Maker', 'inriver_field', 'ItemManufacturer')) AS added;

UPDATE csv_template_config SET transformation = 'trim | truncate(255)' WHERE column_name = 'Default_Value';
UPDATE csv_template_config SET required = true WHERE column_name IN ('UPC', 'File_Name');
UPDATE settings SET value = ';' WHERE name = 'delimiter';
UPDATE settings SET value = 'all' WHERE name = 'quoting';
