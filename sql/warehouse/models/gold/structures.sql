select
    key as structure_id,
    data ->> 'inriver_id' as field_set_id,
    data #>> '{name,text}' as name,
    coalesce(data #> '{name,translations}', '{}') as name_translations,
    source_s3_uri,
    source_file_name,
    source_load_timestamp,
    last_updated_timestamp,
    bronze_file_id
from {{ ref('stg_gold_rows') }}
where kind = 'structure' and deleted_at is null
