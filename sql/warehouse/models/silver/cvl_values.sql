select
    definitions.id as attribute_id,
    labels.key as cvl_key,
    labels.value ->> 'text' as label,
    coalesce(labels.value -> 'translations', '{}') as label_translations
from {{ source('bronze', 'warehouse_definitions') }} as definitions
cross join jsonb_each(definitions.data -> 'labels') as labels
where definitions.kind = 'attribute'
