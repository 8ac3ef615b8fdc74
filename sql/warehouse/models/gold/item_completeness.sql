with expected as (
    select structure_id, jsonb_object_agg(attribute_id, true) as attributes
    from {{ ref('structure_attributes') }}
    group by structure_id
),

checked as (
    select
        items.key as item_number,
        items.data ->> 'structure_id' as structure_id,
        items.data #>> '{cells,main_supplier}' as main_supplier,
        missing.attribute_ids as missing_attribute_ids,
        cardinality(missing.attribute_ids) as missing_attribute_count,
        items.data -> 'cells' ?| '{short_description,long_description}' as has_description,
        items.data -> 'cells' ?| '{upc,ean,gtin}' as has_barcode,
        items.data -> 'media' @> '[{"is_image": true}]' as has_image,
        items.data -> 'category_ids' <> '[]' as has_category
    from {{ ref('stg_gold_rows') }} as items
    left join expected on expected.structure_id = items.data ->> 'structure_id'
    cross join lateral (
        select array(
            select jsonb_object_keys(
                expected.attributes - array(select jsonb_object_keys(items.attribute_values))
            )
            order by 1
        ) as attribute_ids
        offset 0  -- so that it is worked out once, and only if a query asks for it
    ) as missing
    where items.kind = 'item' and items.deleted_at is null
)

select
    *,
    missing_attribute_count = 0 and has_description and has_barcode and has_image and has_category
        as is_complete
from checked
