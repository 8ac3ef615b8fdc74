{{ config(alias='items') }}

{{ latest(ref('items_history'), 'item_id, product_id, field_set_id') }}
