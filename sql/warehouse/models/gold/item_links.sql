select
    items.item_number,
    links.sequence,
    links.link_type,
    links.target_item_number collate "C",
    links.is_bundle,
    links.is_inherited
from {{ ref('items') }} as items
cross join jsonb_to_recordset(items.links) as links (
    sequence integer,
    link_type text,
    target_item_number text,
    is_bundle boolean,
    is_inherited boolean
)
where items.deleted_at is null
