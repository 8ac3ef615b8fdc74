{{ replace_changed('resource_id', queued('resources')) }}

-- One record can take a resource from one item and give it to another, which changes nothing.
with by_record as (
    select
        changes.resource_id as id,
        changes.file_id,
        files.export_timestamp,
        files.export_order,
        changes.line,
        sum(changes.users_added) as users_added,
        (
            array_agg(changes.attributes order by changes.kind, changes.id)
            filter (where changes.attributes is not null)
        )[1] as attributes
    from {{ source('bronze', 'warehouse_resource_changes') }} as changes
    join {{ ref('bronze_file_metadata') }} as files using (file_id)
    where changes.resource_id in (select id from ({{ queued('resources') }}) as queued)
    group by 1, 2, 3, 4, 5
),

counted as (
    select
        *,
        sum(users_added) over in_order = 0 as is_deleted,
        count(attributes) over in_order as descriptions
    from by_record
    window in_order as (partition by id order by export_order, line)
),

-- A resource is as it was last described, and is deleted while no live entity uses it.
states as (
    select
        id,
        file_id,
        export_timestamp,
        export_order,
        line,
        is_deleted,
        first_value(attributes) over (
            partition by id, descriptions order by export_order, line
        ) as attributes
    from counted
),

compared as (
    select
        *,
        is_deleted is distinct from lag(is_deleted) over in_order
            or attributes is distinct from lag(attributes) over in_order as is_change
    from states
    window in_order as (partition by id order by export_order, line)
)

select
    lead(export_timestamp) over in_order as dbt_valid_to,
    file_id,
    (row_number() over in_order)::integer as version,
    is_deleted,
    id as resource_id,
    attributes
from compared
where is_change
window in_order as (partition by id order by export_order, line)
