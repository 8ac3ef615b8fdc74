select field_set_id collate "C", definitions.id as attribute_id
from {{ source('bronze', 'warehouse_definitions') }} as definitions
cross join jsonb_array_elements_text(definitions.data -> 'field_set_ids') as field_set_id
where definitions.kind = 'attribute'
