select
    definitions.id as field_set_id,
    definitions.data #>> '{name,text}' as name,
    coalesce(definitions.data #> '{name,translations}', '{}') as name_translations,
    {{ lineage() }}
from {{ source('bronze', 'warehouse_definitions') }} as definitions
join {{ ref('bronze_file_metadata') }} as files using (file_id)
where definitions.kind = 'field_set'
