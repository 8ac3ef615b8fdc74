{{ show_values(ref('int_gold_item_values'), 'item_number', with_inheritance=true) }}
