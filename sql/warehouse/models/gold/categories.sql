select
    key as category_id,
    data ->> 'node_id' as node_id,
    data #>> '{name,text}' as name,
    coalesce(data #> '{name,translations}', '{}') as name_translations,
    (data #>> '{parent_ids,0}') collate "C" as parent_category_id,
    array(select jsonb_array_elements_text(data -> 'parent_ids')) as parent_category_ids,
    (data -> 'level')::integer as level,
    array(select jsonb_array_elements_text(data -> 'path')) as path,
    array(select jsonb_array_elements_text(data -> 'path_ids')) as path_ids,
    data #>> '{cells,active}' as active,
    attribute_values,
    source_s3_uri,
    source_file_name,
    source_load_timestamp,
    last_updated_timestamp,
    bronze_file_id
from {{ ref('stg_gold_rows') }}
where kind = 'category' and deleted_at is null
