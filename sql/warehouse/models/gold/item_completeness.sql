with checked as (
    select
        key as item_number,
        data ->> 'structure_id' as structure_id,
        data #>> '{cells,main_supplier}' as main_supplier,
        data -> 'missing_attribute_ids' as missing,
        data -> 'cells' ?| array['short_description', 'long_description'] as has_description,
        data -> 'cells' ?| array['upc', 'ean', 'gtin'] as has_barcode,
        data -> 'media' @> '[{"is_image": true}]' as has_image,
        data -> 'category_ids' <> '[]' as has_category
    from {{ ref('stg_gold_rows') }}
    where kind = 'item' and deleted_at is null
)

select
    item_number,
    structure_id,
    main_supplier,
    array(select jsonb_array_elements_text(missing)) as missing_attribute_ids,
    jsonb_array_length(missing) as missing_attribute_count,
    has_description,
    has_barcode,
    has_image,
    has_category,
    missing = '[]' and has_description and has_barcode and has_image and has_category as is_complete
from checked
