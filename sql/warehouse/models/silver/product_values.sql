{{ show_values(ref('int_product_values'), 'product_id') }}
