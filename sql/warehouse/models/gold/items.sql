select
    key as item_number,
    data ->> 'item_id' as item_id,
    product_id,
    data ->> 'structure_id' as structure_id,
    data ->> 'id_source' as id_source,
    {% for cell in [
        'product_number', 'short_description', 'long_description', 'manufacturer',
        'manufacturer_item_number', 'main_supplier', 'upc', 'ean', 'gtin', 'business_unit',
        'company_item_number', 'quantity', 'unit',
    ] %}
        data #>> '{cells,{{ cell }}}' as {{ cell }},
    {% endfor %}
    data -> 'other_cells' as other_cells,
    attribute_values,
    data -> 'media' as media,
    data -> 'category_ids' as categories,
    data -> 'links' as links,
    run_id,
    deleted_at,
    source_s3_uri,
    source_file_name,
    source_load_timestamp,
    last_updated_timestamp,
    bronze_file_id
from {{ ref('stg_gold_rows') }}
where kind = 'item'
