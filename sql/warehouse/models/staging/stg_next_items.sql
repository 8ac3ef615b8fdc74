select key as item_number, attribute_values
from {{ ref('stg_next_rows') }}
where kind = 'item'
    and (
        row_id in (select row_id from {{ ref('int_gold_changes') }})
        or (select is_everything_queued from {{ source('bronze', 'warehouse_state') }})
    )
