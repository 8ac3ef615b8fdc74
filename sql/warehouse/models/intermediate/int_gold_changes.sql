{{ config(materialized='table', post_hook='analyze {{ this }}') }}

with shown as (
    select kind, key, row_id
    from {{ source('bronze', 'warehouse_gold_rows') }}
    where deleted_at is null
)

select
    kind,
    key,
    coalesce(wanted.row_id, shown.row_id) as row_id,
    wanted.row_id is null as is_gone
from shown
full join {{ ref('stg_next_rows') }} as wanted using (kind, key)
where wanted.row_id is distinct from shown.row_id
