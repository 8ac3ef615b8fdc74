{{ history('items', 'item_id', with_product=true) }}
