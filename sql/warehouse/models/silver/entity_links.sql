select
    entities.entity_type,
    entities.entity_id,
    links.direction,
    links.sequence,
    links.link_type_id,
    links.linked_entity_type,
    links.linked_entity_id collate "C",
    links.is_active
from {{ ref('stg_live_entities') }} as entities
cross join jsonb_to_recordset(entities.links) as links (
    direction text,
    sequence integer,
    link_type_id text,
    linked_entity_type text,
    linked_entity_id text,
    is_active boolean
)
