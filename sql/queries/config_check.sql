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

-- name: list_used_structure_ids
SELECT DISTINCT jsonb_path_query(data, path) #>> ARRAY[]::text[]
FROM products, unnest(ARRAY['$.FieldSetId', '$.Items[*].FieldSetId']::jsonpath[]) AS path;
