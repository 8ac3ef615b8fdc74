{{ config(
    materialized='incremental',
    full_refresh=false,
    indexes=[{'columns': ['attribute_id'], 'unique': true}, {'columns': ['attribute_key'], 'unique': true}],
    post_hook='analyze {{ this }}',
) }}

with documents as (
    select attribute_values from {{ source('bronze', 'warehouse_versions') }}
    union all
    select attribute_values from {{ ref('stg_next_items') }}
),

new_attributes as (
    select distinct jsonb_object_keys(attribute_values) collate "C" as attribute_id from documents
    {% if is_incremental() %} except select attribute_id from {{ this }} {% endif %}
)

select
    attribute_id,
    (row_number() over (order by attribute_id))::integer
    {% if is_incremental() %} + (select count(*)::integer from {{ this }}) {% endif %}
    as attribute_key
from new_attributes
