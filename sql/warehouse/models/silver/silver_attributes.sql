{{ config(alias='attributes') }}

select
    definitions.id as attribute_id,
    definitions.data ->> 'entity_type' as entity_type,
    definitions.data #>> '{name,text}' as name,
    coalesce(definitions.data #> '{name,translations}', '{}') as name_translations,
    definitions.data ->> 'data_type' as data_type,
    (definitions.data -> 'is_multi_value')::boolean as is_multi_value,
    definitions.data -> 'definition' as definition,
    {{ lineage() }}
from {{ source('bronze', 'warehouse_definitions') }} as definitions
join {{ ref('bronze_file_metadata') }} as files using (file_id)
where definitions.kind = 'attribute'
