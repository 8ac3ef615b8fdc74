-- depends_on: {{ ref('int_gold_changes') }}

{{ replace_changed(
    'item_number',
    'select key as id, true as is_changed from ' ~ target.schema ~ ".int_gold_changes where kind = 'item'",
    indexes=[{'columns': ['attribute_id']}],
    post_hook=['{{ switch_gold() }}'],
) }}

with items as (
    select key as item_number, attribute_values
    from {{ ref('stg_next_rows') }}
    where kind = 'item'
        {% if is_incremental() and not is_everything_queued() %}
            and row_id in (select row_id from {{ ref('int_gold_changes') }})
        {% endif %}
)

{{ value_rows('items', 'item_number', with_inheritance=true) }}
