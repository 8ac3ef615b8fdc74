with entities as (
    select * from {{ ref('stg_live_entities') }}
)

select
    entities.entity_type,
    entities.entity_id,
    listed.sequence::integer,
    listed.resource_id collate "C"
from entities
cross join jsonb_array_elements_text(entities.resource_ids)
    with ordinality as listed (resource_id, sequence)
