select
    structure_id collate "C",
    key as attribute_id,
    case when data ->> 'sort_order' ~ '^-?\d{1,30}(\.\d{1,30})?$'
        then (data ->> 'sort_order')::numeric
    end as sort_order
from {{ ref('stg_gold_rows') }}
cross join jsonb_array_elements_text(data -> 'structure_ids') as structure_id
where kind = 'attribute' and deleted_at is null
