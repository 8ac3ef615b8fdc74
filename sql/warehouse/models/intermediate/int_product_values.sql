{{ replace_changed('product_id', queued('products'), indexes=[{'columns': ['attribute_key']}]) }}

with products as (
    select id as product_id, attribute_values
    from {{ source('bronze', 'warehouse_versions') }}
    where kind = 'products'
)

{{ store_values('products', 'product_id') }}
