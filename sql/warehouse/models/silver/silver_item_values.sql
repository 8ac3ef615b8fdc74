{{ config(alias='item_values') }}
{{ replace_changed('item_id', queued('items'), indexes=[{'columns': ['attribute_id']}]) }}

with items as (
    select id as item_id, attribute_values
    from {{ source('bronze', 'warehouse_versions') }}
    where kind = 'items'
)

{{ value_rows('items', 'item_id') }}
