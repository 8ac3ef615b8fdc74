select
    id as file_id,
    substring(key from '[^/]*$') as file_name,
    location || '/' || key as s3_path,
    substring(location from '^s3://([^/]+)') as s3_bucket,
    substring(location || '/' || key from '^s3://[^/]+/(.*)') as s3_key,
    version as file_version,
    'inRiver'::text as source_system,
    '{{ env_var("PIMBRIDGE_UNIT") }}'::text as business_unit,
    case entity_type
        when 'products' then 'Product'
        when 'channel_nodes' then 'ChannelNode'
        when 'attribute_file' then 'AttributeFile'
    end as entity_type,
    entity_id,
    kind as file_kind,
    stamp as export_timestamp,
    export_order,
    loaded_at as load_timestamp,
    size as file_size,
    size as source_file_size,
    record_count,
    rejected_count,
    sha256 as checksum,
    status as processing_status,
    error as error_message,
    is_excluded,
    is_withdrawn,
    first_seen_at as created_at,
    greatest(first_seen_at, processed_at) as updated_at,
    processed_at
from {{ source('bronze', 'warehouse_files') }}
