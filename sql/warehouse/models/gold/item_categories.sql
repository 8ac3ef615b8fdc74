select items.item_number, category_id collate "C"
from {{ ref('items') }} as items
cross join jsonb_array_elements_text(items.categories) as category_id
where items.deleted_at is null
