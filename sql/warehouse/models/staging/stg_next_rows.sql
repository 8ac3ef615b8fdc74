select recorded.id as row_id, recorded.kind, recorded.key, recorded.attribute_values
from {{ source('bronze', 'warehouse_recorded_rows') }} as recorded
cross join {{ source('bronze', 'warehouse_state') }} as state
where recorded.since <= state.next_recording
    and (recorded.until > state.next_recording or recorded.until is null)
