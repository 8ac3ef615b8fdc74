-- Gold moves to the next run when this table is built, and all that reads Gold comes after it.
-- depends_on: {{ ref('int_gold_item_values') }}

select
    shown.kind,
    shown.key,
    recorded.product_id,
    recorded.data,
    recorded.attribute_values,
    shown.run_id,
    shown.deleted_at,
    {{ lineage('shown.updated_at') }}
from {{ source('bronze', 'warehouse_gold_rows') }} as shown
join {{ source('bronze', 'warehouse_recorded_rows') }} as recorded on recorded.id = shown.row_id
left join {{ ref('bronze_file_metadata') }} as files using (file_id)
