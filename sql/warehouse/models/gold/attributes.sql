select
    key as attribute_id,
    data ->> 'inriver_id' as inriver_attribute_id,
    data #>> '{name,text}' as name,
    coalesce(data #> '{name,translations}', '{}') as name_translations,
    data ->> 'data_type' as data_type,
    (data -> 'is_multi_value')::boolean as is_multi_value,
    source_s3_uri,
    source_file_name,
    source_load_timestamp,
    last_updated_timestamp,
    bronze_file_id
from {{ ref('stg_gold_rows') }}
where kind = 'attribute' and deleted_at is null
