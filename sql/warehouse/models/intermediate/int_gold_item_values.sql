{% set queue -%}
    select key as id, true as is_changed from {{ target.schema }}.int_gold_changes where kind = 'item'
{%- endset %}

{{ replace_changed(
    'item_number', queue, indexes=[{'columns': ['attribute_key']}], post_hook=['{{ switch_gold() }}']
) }}

with items as (
    select * from {{ ref('stg_next_items') }}
)

{{ store_values('items', 'item_number') }}
