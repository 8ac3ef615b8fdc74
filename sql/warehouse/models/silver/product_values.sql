{{ replace_changed('product_id', queued('products'), indexes=[{'columns': ['attribute_id']}]) }}

with products as (
    select id as product_id, attribute_values
    from {{ source('bronze', 'warehouse_versions') }}
    where kind = 'products'
)

{{ value_rows('products', 'product_id') }}
