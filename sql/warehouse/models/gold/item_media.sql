select
    items.item_number,
    media.sequence,
    media.file_name,
    media.image_type,
    media.title,
    media.mime_type,
    media.resource_id,
    media.is_image,
    media.is_inherited
from {{ ref('items') }} as items
cross join jsonb_to_recordset(items.media) as media (
    sequence integer,
    file_name text,
    image_type text,
    title text,
    mime_type text,
    resource_id text,
    is_image boolean,
    is_inherited boolean
)
where items.deleted_at is null
