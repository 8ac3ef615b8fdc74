{{ config(post_hook="{{ create_as_of('resources') }}") }}

select
    versions.resource_id,
    versions.attributes,
    versions.is_deleted,
    {{ lineage() }},
    versions.version,
    files.export_timestamp as dbt_valid_from,
    versions.dbt_valid_to,
    md5(versions.resource_id || '|' || versions.version) as dbt_scd_id
from {{ ref('int_resource_versions') }} as versions
join {{ ref('bronze_file_metadata') }} as files using (file_id)
