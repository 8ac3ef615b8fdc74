{{ replace_changed('item_id', queued('items'), indexes=[{'columns': ['attribute_key']}]) }}

with items as (
    select id as item_id, attribute_values
    from {{ source('bronze', 'warehouse_versions') }}
    where kind = 'items'
)

{{ store_values('items', 'item_id') }}
