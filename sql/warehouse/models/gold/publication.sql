select
    state.run_id,
    state.published_at,
    wanted.run_id as latest_run_id,
    case
        when wanted.run_id = state.run_id then 'current'
        when wanted.recording is not null or wanted.run_id is distinct from state.rendered_for
            and wanted.run_id is not null then 'waiting for the next build'
        else 'waiting for the next run'
    end as status
from {{ source('bronze', 'warehouse_state') }} as state
left join {{ source('bronze', 'warehouse_wanted_run') }} as wanted on true
