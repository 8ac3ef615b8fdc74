snapshots:
  - name: items_snapshot
    description: >-
      An item as it was published for a while. It has each publication that a build saw, and a full
      refresh keeps it.
    relation: ref('items')
    config:
      unique_key: item_number
      strategy: timestamp
      updated_at: last_updated_timestamp
      indexes: [{columns: [item_number]}]
    columns:
      - {name: dbt_scd_id, description: The version's key., data_tests: [unique, not_null]}
      - {name: dbt_valid_from, description: When this version was published.}
      - {name: dbt_valid_to, description: When the next one was. Null for the last.}
      - {name: dbt_updated_at, description: The same as dbt_valid_from.}
      - name: item_number
        description: &as_in_items As in `items`.
        data_tests:
          - relationships: {arguments: {to: "ref('items')", field: item_number}}
      - {name: item_id, description: *as_in_items}
      - {name: product_id, description: *as_in_items}
      - {name: structure_id, description: *as_in_items}
      - {name: id_source, description: *as_in_items}
      - {name: product_number, description: *as_in_items}
      - {name: short_description, description: *as_in_items}
      - {name: long_description, description: *as_in_items}
      - {name: manufacturer, description: *as_in_items}
      - {name: manufacturer_item_number, description: *as_in_items}
      - {name: main_supplier, description: *as_in_items}
      - {name: upc, description: *as_in_items}
      - {name: ean, description: *as_in_items}
      - {name: gtin, description: *as_in_items}
      - {name: business_unit, description: *as_in_items}
      - {name: company_item_number, description: *as_in_items}
      - {name: quantity, description: *as_in_items}
      - {name: unit, description: *as_in_items}
      - {name: other_cells, description: *as_in_items}
      - {name: attribute_values, description: *as_in_items}
      - {name: media, description: *as_in_items}
      - {name: categories, description: *as_in_items}
      - {name: links, description: *as_in_items}
      - {name: run_id, description: *as_in_items}
      - {name: deleted_at, description: *as_in_items}
      - {name: source_s3_uri, description: *as_in_items}
      - {name: source_file_name, description: *as_in_items}
      - {name: source_load_timestamp, description: *as_in_items}
      - {name: last_updated_timestamp, description: *as_in_items}
      - {name: bronze_file_id, description: *as_in_items}
