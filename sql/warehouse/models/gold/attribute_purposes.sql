select key as attribute_id, purpose
from {{ ref('stg_gold_rows') }}
cross join jsonb_array_elements_text(data -> 'purposes') as purpose
where kind = 'attribute' and deleted_at is null
