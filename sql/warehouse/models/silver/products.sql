{{ latest(ref('products_history'), 'product_id, field_set_id') }}
