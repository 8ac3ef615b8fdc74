{{ history('products', 'product_id') }}
