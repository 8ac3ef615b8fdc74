{{ config(alias='item_values') }}

{{ show_values(ref('int_item_values'), 'item_id') }}
